"""Gear that has changed hands, in words. A hidden NPC is never named, since players read these."""

from collections.abc import Iterable, Sequence

from characters.models import Character
from rules.gear import Item
from rules.holdings import PILE, Exchange, Lot, TooFew
from rules.reasons import Reason

MOST_NAMED = 4  # items in one line


def title(
    exchange: Exchange, holder: int, characters: Iterable[Character], *, by_them: bool
) -> Reason:
    """For one holder's log. With `by_them`, it was done on their own sheet."""
    gave, got = (exchange.outermost(lots, holder) for lots in (exchange.taken, exchange.put))
    if exchange.holders == {holder} and gave and got:
        return Reason("gift.split", what=what(got))
    if got:
        source = _only_other(exchange.taken, holder, characters)
        if source is None:
            return Reason("gift.got", what=what(got))
        return Reason("gift.took" if by_them else "gift.got_from", what=what(got), source=source)
    if receiver := _only_other(exchange.put, holder, characters):
        return Reason("gift.gave_to", what=what(gave), receiver=receiver)
    return Reason("gift.gave", what=what(gave))


def what(items: Sequence[Item]) -> tuple[Reason, ...]:
    named = [
        Reason("gift.one", item=item.name)
        if item.count == 1
        else Reason("gift.several", count=item.count, item=item.name)
        for item in items[:MOST_NAMED]
    ]
    more = len(items) - len(named)
    return (*named, Reason("gift.more", count=more)) if more else tuple(named)


def lack(refusal: TooFew, holder: Character | None) -> Reason:
    """Why Undo or Redo cannot move a gift. It names no count, since a player may not see that."""
    item = refusal.reason.values["item"]
    if holder is None:
        return Reason("gift.too_few_in_pile", item=item)
    if holder.hidden:
        return Reason("gift.too_few", item=item)
    return Reason("gift.has_too_few", name=holder.name, item=item)


def _only_other(
    lots: Iterable[Lot], holder: int, characters: Iterable[Character]
) -> Reason | str | None:
    others = {lot.holder for lot in lots} - {holder}
    if others == {PILE}:
        return Reason("gift.pile")
    return next((each.name for each in characters if others == {each.pk} and not each.hidden), None)
