"""An item's dialog: whom it can go to, and what that would do to each."""

from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from characters import access
from characters.forms.faults import what_is_wrong
from characters.forms.moving import MoveItemForm
from characters.models import Character, User
from characters.services import exchanges
from rules import holdings
from rules.gear import Gear, Packed
from rules.holdings import PILE
from rules.reasons import Reason, Refused
from rules.wording import say, say_number, words


@dataclass(frozen=True)
class Receiver:
    holder: int
    name: str
    change: str  # all that a player may know of another's gear


@dataclass(frozen=True)
class ItemDialog:
    packed: Packed
    own_change: str
    receivers: list[Receiver]
    faults: list[str]


def dialog_of(user: User, character: Character, packed: Packed, form: MoveItemForm) -> ItemDialog:
    if holdings.is_at_home(character.adventurer.gear, packed.item.key):
        return ItemDialog(packed, "", [], [say(Reason("gear.at_home", item=packed.item.name))])
    is_valid = form.is_valid()
    count = form.how_many if is_valid else None
    others = _others(user, character)
    now = {PILE: Gear(), **exchanges.holdings_of(None, [character, *others])}
    receivers = [Receiver(each.pk, each.name, "") for each in others]
    if character.party:
        receivers.append(Receiver(PILE, _("The loot pile"), _("no one carries it")))
    dialog = ItemDialog(packed, "", receivers, what_is_wrong(form))
    if dialog.faults:
        return dialog
    try:
        left = holdings.with_gift(now, character.pk, packed.item.key, count, PILE)[character.pk]
    except Refused as refusal:
        return replace(dialog, faults=[say(refusal.reason)])
    for place, other in enumerate(others):
        try:
            gear = holdings.with_gift(now, character.pk, packed.item.key, count, other.pk)[other.pk]
            change = _change(other, gear, shows_load=other.is_companion)
        except Refused:
            change = _("has no room for more items")
        receivers[place] = replace(receivers[place], change=change)
    return replace(dialog, own_change=_change(character, left, shows_load=True))


def _others(user: User, character: Character) -> list[Character]:
    """Those who are here, and on the party's side. Player characters come first."""
    if character.party is None:
        return []
    holders = access.holders(user, character.party, taking=False).exclude(pk=character.pk)
    here = holders.exclude(npc=True, travels_as="").filter(absent=False)
    return sorted(here.as_members_of(character.party), key=lambda each: each.npc)


def _change(character: Character, gear: Gear, *, shows_load: bool) -> str:
    try:
        character.adventurer.check_growth_to(replace(character.adventurer, gear=gear))
    except Refused as refusal:
        return say(refusal.reason)
    change = character.sheet.change_on_having(gear)
    effect = _("same penalty") if change.code == "hint.no_change" else say(change)
    if not shows_load:
        return effect
    before, after = say_number(character.sheet.carried), say_number(gear.carried_load)
    return f"{before} → {after} {words(f'{character.system_key}.load_unit')} · {effect}"
