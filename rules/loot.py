"""Filling a party's loot pile, and sharing it out."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Final, Literal

from rules.gear import MAX_ITEMS, Gear, Item, Packed
from rules.holdings import PILE, Holdings, with_added
from rules.reasons import Reason, Refused

EVENLY: Final = "evenly"
# By item key: a holder, or `EVENLY`. An item that has neither stays in the pile or its container.
Plan = Mapping[str, int | Literal["evenly"]]


def at_hand(contents: Iterable[Packed]) -> Iterator[Packed]:
    """All that someone else could take, each container before its contents."""
    for packed in contents:
        if not packed.item.at_home:
            yield packed
            yield from at_hand(packed.contents)


def spoils_of(gear: Gear) -> Gear:
    """What looting finds: also what was dropped, but nothing at home, and no stack of none."""
    found = at_hand(gear.outermost)
    return Gear(packed.item for packed in found if packed.item.count or packed.contents)


def pile_with(pile: Gear, more: Gear) -> Gear:
    try:
        return with_added(pile, more)
    except Refused as refusal:
        if refusal.reason.code == "gear.too_many":
            raise Refused(Reason("loot.pile_full", most=MAX_ITEMS)) from refusal
        raise


def looted(holdings: Holdings, fallen: Iterable[int]) -> Holdings:
    changed = {PILE: holdings[PILE]}
    for holder in fallen:
        spoils = spoils_of(holdings[holder])
        changed[PILE] = pile_with(changed[PILE], spoils)
        left = (item for key, item in holdings[holder].items.items() if key not in spoils.items)
        changed[holder] = _as_gear(left)
    return changed


def can_divide(packed: Packed) -> bool:
    return packed.item.count > 1 and not packed.contents


def shares(pile: Gear, plan: Plan, among: Collection[int]) -> dict[int, Gear]:
    """What each holder gets, and under `PILE` what is left.

    A container goes with whatever of its contents the plan leaves in it, remainders included.
    """
    parcels: dict[int, list[Item]] = {PILE: []}

    def deal(packed: Packed, to: int) -> None:
        item, choice = packed.item, plan.get(packed.item.key)
        if isinstance(choice, int):
            to = choice
        elif choice == EVENLY and can_divide(packed) and among and item.count >= len(among):
            each, remainder = divmod(item.count, len(among))
            for holder in among:
                parcels.setdefault(holder, []).append(replace(item, count=each, inside=None))
            if not remainder:
                return
            # The one who gets its container may have a share of it too, under its own item key.
            key = item.key if to == PILE else f"{item.key} left"
            item = replace(item, key=key, count=remainder)
        parcels.setdefault(to, []).append(item)
        for inner in packed.contents:
            deal(inner, to)

    for packed in pile.outermost:
        deal(packed, PILE)
    return {holder: _as_gear(items) for holder, items in parcels.items()}


def _as_gear(items: Iterable[Item]) -> Gear:
    """An item whose container is not among them is in none."""
    by_key = {item.key: item for item in items}
    return Gear(i if i.inside in by_key else replace(i, inside=None) for i in by_key.values())
