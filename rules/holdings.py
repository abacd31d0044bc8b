"""Gear that changes hands. Only `with_added` and `without` make or lose an item."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import chain
from itertools import count as counting

from rules.gear import MAX_COUNT, Gear, Item, Packed
from rules.reasons import Reason, Refused

PILE = 0  # the holder of what no one carries; any other holder is a character's id
NEW = "new-"  # starts the item key of an item that has not been stored yet

Holdings = Mapping[int, Gear]  # by holder


@dataclass(frozen=True)
class Lot:
    """Some of one item, at one holder. `item.count` is how many."""

    holder: int
    item: Item
    is_whole: bool = False  # the item itself came or went, and not only some of its count


@dataclass(frozen=True)
class Exchange:
    """What left each holder, and what came to each."""

    taken: tuple[Lot, ...] = ()
    put: tuple[Lot, ...] = ()

    @staticmethod
    def between(before: Holdings, after: Holdings) -> Exchange:
        return Exchange(tuple(_lost(before, after)), tuple(_lost(after, before)))

    @property
    def holders(self) -> set[int]:
        return {lot.holder for lot in (*self.taken, *self.put)}

    def reversed(self) -> Exchange:
        return Exchange(self.put, self.taken)

    def outermost(self, lots: tuple[Lot, ...], holder: int) -> list[Item]:
        """Of `taken` or `put`: one holder's, without what went along inside a container."""
        items = [lot.item for lot in lots if lot.holder == holder]
        containers = {lot.item.key for lot in lots if lot.holder == holder and lot.is_whole}
        return [item for item in items if item.inside not in containers]


class TooFew(Refused):
    """A holder no longer has what an exchange is to take from them."""

    def __init__(self, holder: int, item: Item, left: int) -> None:
        super().__init__(Reason("gear.too_few", item=item.name, count=left), "count")
        self.holder = holder


def with_gift(holdings: Holdings, giver: int, key: str, count: int | None, to: int) -> Holdings:
    """`count` is None for all. A container goes with its contents, if all of it goes."""
    packed = _find(holdings, giver, key, count)
    item = packed.item
    if is_at_home(holdings[giver], key):
        raise Refused(Reason("gear.at_home", item=item.name))
    if count is None or count == item.count:
        left = without(holdings[giver], key)
    else:
        left = holdings[giver].holding(replace(item, count=item.count - count))
        packed = Packed(replace(item, count=count), (), carried=True)
    return {**holdings, giver: left, to: _receiving(holdings[to], [packed])}


def is_at_home(gear: Gear, key: str | None) -> bool:
    """The item itself, or a container of it."""
    return key is not None and (gear.items[key].at_home or is_at_home(gear, gear.items[key].inside))


def with_split(
    holdings: Holdings, holder: int, key: str, count: int, inside: str | None
) -> Holdings:
    """Some of a stack become a stack of their own, in the container `inside`."""
    gear, item = holdings[holder], _find(holdings, holder, key, count).item
    part = replace(item, key=next(_new_keys(gear)), count=count, inside=inside)
    return {**holdings, holder: gear.holding(replace(item, count=item.count - count)).holding(part)}


def with_added(gear: Gear, more: Gear) -> Gear:
    """As if all of `more` were given."""
    return _receiving(gear, more.outermost)


def without(gear: Gear, key: str) -> Gear:
    """Without an item and its contents."""
    gone = {packed.item.key for packed in gear.packed[key].unpack()}
    return Gear(item for item in gear.items.values() if item.key not in gone)


def after(holdings: Holdings, exchange: Exchange) -> Holdings:
    """For Undo and Redo, which move the same counts whatever has been done with them since."""
    items = {holder: dict(gear.items) for holder, gear in holdings.items()}
    for lot in exchange.taken:
        _take(items[lot.holder], lot, holdings[lot.holder])
    for lot in exchange.put:
        theirs, item = items[lot.holder], lot.item
        count = item.count + (theirs[item.key].count if item.key in theirs else 0)
        if count > MAX_COUNT:
            raise Refused(Reason("gear.stack_full", item=item.name, most=MAX_COUNT))
        theirs[item.key] = replace(theirs.get(item.key, item), count=count)
    return {holder: _unnesting_orphans(theirs) for holder, theirs in items.items()}


def _find(holdings: Holdings, holder: int, key: str, count: int | None) -> Packed:
    item = holdings[holder].find(key)
    if count is not None and count > item.count:
        raise TooFew(holder, item, item.count)
    return holdings[holder].packed[key]


def _receiving(gear: Gear, gifts: Iterable[Packed]) -> Gear:
    """The receiver carries them, and they have no role."""
    items, new_keys = dict(gear.items), _new_keys(gear)
    stacks = defaultdict(list)  # the item keys of what can be joined
    for own in (each for each in gear.packed.values() if each.carried and not each.contents):
        stacks[_kind(own.item)].append(own.item.key)
    for gift in gifts:
        alike = [] if gift.contents else stacks[_kind(gift.item)]
        with_room = (key for key in alike if items[key].count + gift.item.count <= MAX_COUNT)
        if key := next(with_room, None):
            items[key] = replace(items[key], count=items[key].count + gift.item.count)
            continue
        parts = [packed.item for packed in gift.unpack()]
        keys = {item.key: next(new_keys) for item in parts}
        for item in parts:
            key, inside = keys[item.key], keys.get(item.inside or "")
            items[key] = Item(key, item.name, item.load, item.count, inside)
        alike.append(keys[gift.item.key])
    return Gear(items.values())


def _kind(item: Item) -> tuple[str, Fraction]:
    """Items of one kind can be one stack."""
    return item.name.casefold(), item.load


def _new_keys(gear: Gear) -> Iterator[str]:
    keys = (f"{NEW}{number}" for number in counting(1))
    return (key for key in keys if key not in gear.items)


def _take(items: dict[str, Item], lot: Lot, gear: Gear) -> None:
    """From the item itself and then, since it may have been split, from any that it could join."""
    key, wanted = lot.item.key, lot.item.count
    stacks = (each.item for each in gear.packed.values() if not each.contents)
    alike = (item.key for item in stacks if item.key != key and _kind(item) == _kind(lot.item))
    for source in filter(items.__contains__, chain([key], alike)):
        taken = min(wanted, items[source].count)
        wanted -= taken
        items[source] = replace(items[source], count=items[source].count - taken)
        if not items[source].count and (lot.is_whole if source == key else taken):
            del items[source]
        if not wanted:
            return
    if wanted:
        raise TooFew(lot.holder, lot.item, lot.item.count - wanted)


def _unnesting_orphans(items: Mapping[str, Item]) -> Gear:
    """What was in a container that is gone is then in none."""
    return Gear(
        item if item.inside in items else replace(item, inside=None) for item in items.values()
    )


def _lost(before: Holdings, after: Holdings) -> Iterator[Lot]:
    for holder, gear in before.items():
        left = after[holder].items
        for item in (packed.item for packed in gear.packed.values()):
            if item.key not in left:
                yield Lot(holder, item, is_whole=True)
            elif (count := item.count - left[item.key].count) > 0:
                yield Lot(holder, replace(item, count=count))
