"""Items, containers and the carried load."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from math import lcm
from typing import Annotated, Literal, get_args

from rules.reasons import Reason, Refused
from rules.schema import Amount, Name, Schema, Whole

MAX_ITEMS = 500
MAX_DEPTH = 20
MAX_COUNT = 100_000
LOAD = Amount(10_000)

Role = Literal["pack", "armour"]
ROLES: tuple[Role, ...] = get_args(Role)
# What is "dropped" by name stays there. What is "taken_off" by its role is offered for picking up.
Hold = Literal["held", "dropped", "taken_off"]


class ItemDetails(Schema):
    """What a player writes down about an item."""

    name: Name
    load: Annotated[Fraction, LOAD]
    count: Annotated[int, Whole(0, MAX_COUNT)] = 1


@dataclass(frozen=True)
class Item:
    key: str  # identifies the item: its name in a scenario, its primary key on a sheet
    name: str
    load: Fraction
    count: int = 1
    inside: str | None = None  # the item key of its container
    dropped: bool = False
    role: Role | None = None
    at_home: bool = False  # listed, and never counted
    taken_off: bool = False  # it was dropped by Drop pack or a waking, and not by name
    role_declined: bool = False  # its player has said that it has no role, so none is suggested

    @property
    def hold(self) -> Hold:
        if not self.dropped:
            return "held"
        return "taken_off" if self.taken_off else "dropped"

    def with_hold(self, hold: Hold) -> Item:
        return replace(self, dropped=hold != "held", taken_off=hold == "taken_off")

    @property
    def is_put_aside(self) -> bool:
        return self.dropped or self.at_home


@dataclass(frozen=True)
class Packed:
    """An item with its contents. `carried` is false if it or a container of it is put aside."""

    item: Item
    contents: tuple[Packed, ...]
    carried: bool

    @cached_property
    def own_load(self) -> Fraction:
        return self.item.load * self.item.count

    @cached_property
    def load_inside(self) -> Fraction:
        return _load_of(self.contents)

    @cached_property
    def load(self) -> Fraction:
        return self.own_load + self.load_inside

    def unpack(self) -> Iterator[Packed]:
        yield self
        for packed in self.contents:
            yield from packed.unpack()


class Gear:
    """All of a character's items. It cannot be made with a broken nesting."""

    def __init__(self, items: Iterable[Item] = ()) -> None:
        self.items = {item.key: item for item in items}
        if len(self.items) > MAX_ITEMS:
            raise Refused(Reason("gear.too_many", most=MAX_ITEMS))
        self._contents: dict[str | None, list[Item]] = defaultdict(list)
        for item in self.items.values():
            if item.inside is not None and item.inside not in self.items:
                raise Refused(Reason("gear.no_container", item=item.name), "inside")
            self._contents[item.inside].append(item)
        self.outermost = self._pack(None, carried=True, depth=0)
        self.packed = {each.item.key: each for top in self.outermost for each in top.unpack()}
        for item in self.items.values():
            # Packing starts from the outside, so it never reaches items that hold each other.
            if item.key not in self.packed:
                raise Refused(Reason("gear.circle", item=item.name), "inside")
        carried = (packed.item for packed in self.packed.values() if packed.carried)
        self.carried_load = total_load((item.load, item.count) for item in carried)

    @staticmethod
    def totalling(load: Fraction) -> Gear:
        return Gear([Item("", "", load)])

    @property
    def dropped(self) -> tuple[Packed, ...]:
        """What can be picked up: each dropped item that is not inside another dropped one."""
        return tuple(_dropped_among(self.outermost))

    @property
    def taken_off(self) -> tuple[Packed, ...]:
        """Those of `dropped` that are offered for picking up."""
        return tuple(packed for packed in self.dropped if packed.item.taken_off)

    @cached_property
    def roles(self) -> frozenset[Role]:
        """Those that any item has."""
        return frozenset(item.role for item in self.items.values() if item.role)

    @cached_property
    def lacking(self) -> tuple[Role, ...]:
        """The roles that some item has, and no carried one."""
        carried = {packed.item.role for packed in self.packed.values() if packed.carried}
        return tuple(role for role in ROLES if role in self.roles - carried)

    @property
    def at_hand(self) -> Iterator[Packed]:
        """Every item that is not at home, whether it is carried or dropped."""
        return _not_at_home(self.outermost)

    @property
    def pack(self) -> Packed | None:
        """The heaviest pack at hand or, if none is marked, the heaviest outermost container."""
        if "pack" in self.roles:
            packs = [each for each in self.at_hand if each.item.role == "pack"]
        else:
            containers = (each for each in self.outermost if each.contents)
            packs = [each for each in containers if not (each.item.role or each.item.at_home)]
        return max(packs, key=lambda packed: packed.load, default=None)

    def find(self, key: str) -> Item:
        """The item with this item key."""
        if key not in self.items:
            raise Refused(Reason("gear.no_item"), "item")
        return self.items[key]

    def holding(self, item: Item) -> Gear:
        """This gear with `item` added, or in place of the one with the same item key."""
        return Gear([*self.items.values(), item])

    def with_dropped(self, key: str, dropped: bool) -> Gear:
        return self.with_holds({key: "dropped" if dropped else "held"})

    def with_holds(self, holds: Mapping[str, Hold]) -> Gear:
        """`holds` goes by item key."""
        moved = (self.find(key).with_hold(hold) for key, hold in holds.items())
        return Gear([*self.items.values(), *moved])

    def _pack(self, inside: str | None, *, carried: bool, depth: int) -> tuple[Packed, ...]:
        packed = []
        for item in self._contents.get(inside, ()):
            if depth > MAX_DEPTH:
                raise Refused(Reason("gear.too_deep", most=MAX_DEPTH), "inside")
            held = carried and not item.is_put_aside
            packed.append(Packed(item, self._pack(item.key, carried=held, depth=depth + 1), held))
        return tuple(packed)


def _dropped_among(contents: Iterable[Packed]) -> Iterator[Packed]:
    for packed in contents:
        if packed.item.at_home:
            continue
        if packed.item.dropped:
            yield packed
        else:
            yield from _dropped_among(packed.contents)


def _not_at_home(contents: Iterable[Packed]) -> Iterator[Packed]:
    for packed in contents:
        if not packed.item.at_home:
            yield packed
            yield from _not_at_home(packed.contents)


def total_load(loads_and_counts: Iterable[tuple[Fraction, int]]) -> Fraction:
    """Adds whole numerators, since adding fractions one by one reduces every partial sum."""
    numerators = Counter[int]()
    for load, count in loads_and_counts:
        numerators[load.denominator] += load.numerator * count
    denominator = lcm(*numerators)
    return Fraction(sum(n * (denominator // d) for d, n in numerators.items()), denominator)


def _load_of(contents: Iterable[Packed]) -> Fraction:
    return sum((packed.load for packed in contents if not packed.item.is_put_aside), Fraction())
