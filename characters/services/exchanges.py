"""The one write path for gear that changes hands. The caller holds the party's lock.

An item's row never moves to another holder, since each log names its own items by id. It is deleted
at the giver and made anew at the receiver, and Undo makes it again with its old id.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from characters.models import Batch, Character, Entry, Item, Party, User
from characters.models.character import members_of
from characters.services import exchange_reasons, log
from rules import holdings
from rules.gear import Gear
from rules.holdings import NEW, PILE, Exchange, Holdings, TooFew
from rules.reasons import Reason, Refused
from rules.system import AnyAdventurer


@dataclass(frozen=True)
class Done:
    """An exchange that has been stored, and is yet to be logged."""

    exchange: Exchange
    were: dict[Character, AnyAdventurer]  # those whose gear it changed, as they were

    def title_for(self, character: Character, *, by_them: bool = False) -> Reason:
        return exchange_reasons.title(self.exchange, character.pk, self.were, by_them=by_them)

    def note(
        self,
        author: User | None,
        *,
        but: Character | None = None,
        batch: Batch | None = None,
        is_undo: bool = False,
    ) -> None:
        """Add a line to each one's log. Their own Undo skips it, since it is not their change."""
        told = replace(self, exchange=self.exchange.reversed()) if is_undo else self
        for character, was in self.were.items():
            if character != but:
                now, latest = character.adventurer, character.latest
                title = told.title_for(character)
                title = Reason("log.undo", step=title) if is_undo else title
                effect = was.effect_of_becoming(now, title, was.load_becoming(now))
                target = latest.undo_target if latest else None
                log.append(
                    character, author, Entry.Kind.NOTE, now, effect, batch=batch, undo_target=target
                )


def holdings_of(party: Party | None, characters: Iterable[Character]) -> Holdings:
    """Theirs, and the party's pile."""
    pile = {PILE: party.pile} if party else {}
    return pile | {each.pk: each.adventurer.gear for each in characters}


def others_in(exchange: Exchange, character: Character) -> list[Character]:
    """The members that it concerns, besides this one."""
    pks = exchange.holders - {character.pk, PILE}
    return members_of(character.party, pks) if character.party and pks else []


def store(party: Party | None, characters: Sequence[Character], wanted: Holdings) -> Done:
    """Make the rows of each holder in `wanted` match it. `characters` must have those holders."""
    holders = [each for each in characters if each.pk in wanted]
    were = {each: each.adventurer for each in holders}
    before = holdings_of(party if PILE in wanted else None, holders)
    for holder, gear in before.items():
        column, owner = ("party_pile", party) if holder == PILE else ("character_id", holder)
        _write(gear, wanted[holder], {column: owner})
    for character in holders:
        character.forget_adventurer()
    if party:
        party.forget_pile()
    exchange = Exchange.between(before, holdings_of(party if PILE in wanted else None, holders))
    return Done(exchange, {each: were[each] for each in holders if each.pk in exchange.holders})


def repeat(party: Party | None, characters: Sequence[Character], exchange: Exchange) -> Done:
    """For Redo, and for Undo with the exchange reversed."""
    holders = {each.pk: each for each in characters if each.pk in exchange.holders}
    now = holdings_of(party if PILE in exchange.holders else None, holders.values())
    if exchange.holders - now.keys():
        raise Refused(Reason("gift.holder_gone"))
    try:
        return store(party, characters, holdings.after(now, exchange))
    except TooFew as lack:
        raise Refused(exchange_reasons.lack(lack, holders.get(lack.holder))) from lack


def _write(before: Gear, after: Gear, owner: dict[str, object]) -> None:
    gone = before.items.keys() - after.items.keys()
    ids = {key: int(key) for key in after.items if not key.startswith(NEW)}
    Item.objects.insert(after, after.items.keys() - before.items.keys(), ids, **owner)
    changed = [
        Item(pk=ids[key], count=item.count, inside_id=item.inside and ids[item.inside])
        for key, item in after.items.items()
        if before.items.get(key, item) != item
    ]
    Item.objects.bulk_update(changed, ["count", "inside"])
    Item.objects.filter(pk__in=gone).delete()
