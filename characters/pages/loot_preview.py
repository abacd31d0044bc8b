"""What taking, giving or sharing out would do to each one's load and penalty."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from characters.forms.loot import HowManyForm, ShareOutForm
from characters.models import Character
from characters.pages.loot import listed
from characters.pages.party_gear import Store
from characters.services import loot
from characters.services.batches import Scene
from rules import holdings
from rules.gear import Gear
from rules.holdings import PILE
from rules.loot import shares
from rules.reasons import Reason, Refused
from rules.wording import say

MOST_NAMED = 12


@dataclass(frozen=True)
class Burden:
    """One character with other gear. With a `fault`, the figures are the present ones."""

    character: Character
    carried: Fraction
    change: Reason
    penalty: Reason
    is_worse: bool = False
    gets: str = ""
    fault: str = ""


@dataclass(frozen=True)
class ShareOutPreview:
    burdens: list[Burden]
    left: str
    faults: Sequence[str] = ()


def of_gift(
    store: Store, form: HowManyForm, receiver: Character, theirs: Gear | None = None
) -> Burden:
    """`theirs` is the receiver's gear, for a caller that has read everyone's at once."""
    theirs = receiver.adventurer.gear if theirs is None else theirs
    if form.is_bound and not form.is_valid():
        return _burden(receiver, theirs, fault=" ".join(map(str, form.errors.get("count", ()))))
    now, count = {PILE: store.gear, receiver.pk: theirs}, form.count if form.is_bound else None
    try:
        after = holdings.with_gift(now, PILE, form.item.key, count, receiver.pk)
    except Refused as refusal:
        return _burden(receiver, theirs, fault=say(refusal.reason))
    return _burden(receiver, after[receiver.pk])


def of_receivers(scene: Scene, store: Store, form: HowManyForm) -> list[Burden]:
    """Everyone whom the GM can give to, with the foes last."""
    gear = loot.holdings_in(scene)
    foes = [each for each in scene.characters if each.is_foe and not each.archived]
    others = [each for each in loot.company(scene) + foes if each.pk != store.holder]
    return [of_gift(store, form, each, gear[each.pk]) for each in others]


def of_share_out(scene: Scene, form: ShareOutForm) -> ShareOutPreview:
    """`form` is bound."""
    after, parcels = dict(loot.holdings_in(scene)), {}
    faults = [str(error) for errors in form.errors.values() for error in errors]
    if not faults:
        try:
            among = form.cleaned_data["among"]
            after |= loot.sharing_out(scene, form.plan, among).holdings or {}
            parcels = shares(form.pile, form.plan, set(among))
        except Refused as refusal:
            faults.append(say(refusal.reason))
    burdens = [
        replace(_burden(each, after[each.pk]), gets=_named(parcels.get(each.pk, Gear())))
        for each in form.company
    ]
    return ShareOutPreview(burdens, _named(after[PILE]), faults)


def _burden(character: Character, gear: Gear, fault: str = "") -> Burden:
    who = character.adventurer
    laden = replace(who, gear=gear)
    try:
        who.check_growth_to(laden)
    except Refused as refusal:
        return _burden(character, who.gear, fault=say(refusal.reason))
    now, then = character.sheet, laden.sheet
    change, penalty = now.change_on_having(gear), then.penalty_reason(then.penalty)
    is_worse = change != Reason("hint.no_change")
    return Burden(character, then.carried, change, penalty, is_worse, fault=fault)


def _named(gear: Gear) -> str:
    return listed([packed.item for packed in gear.outermost], MOST_NAMED)
