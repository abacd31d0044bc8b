"""Gear and skills. They are edited in place, and are not part of the log's state."""

from collections import defaultdict
from collections.abc import Collection, Container, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any, Self

from django.db import models

from characters.models.fields import FORMAT, FractionField
from rules import gear, skills
from rules.schema import MAX_NAME

MARKS = ("role", "at_home", "taken_off", "role_declined")  # most items have none of these
# The columns that hold a `gear.Item`'s fields, besides its item key and its container.
PLAIN_COLUMNS = ("name", "load", "count", "dropped", *MARKS)


class ItemQuerySet(models.QuerySet["Item"]):
    def gear_by_character(self) -> dict[int, gear.Gear]:
        """By character id, in one query. A character with no items gets empty gear."""
        items = defaultdict(list)
        for character, pk, inside, *plain in self.values_list(
            "character", "pk", "inside", *PLAIN_COLUMNS
        ):
            items[character].append(_for_rules(pk, inside, plain))
        return defaultdict(gear.Gear, {pk: gear.Gear(each) for pk, each in items.items()})

    def as_gear(self) -> gear.Gear:
        """For the items of one holder."""
        rows = self.values_list("pk", "inside", *PLAIN_COLUMNS)
        return gear.Gear(_for_rules(pk, inside, plain) for pk, inside, *plain in rows)

    def insert(
        self, whole: gear.Gear, keys: Container[str], ids: dict[str, int], **holder: Any
    ) -> dict[str, "Item"]:
        """Store the items that have these item keys, and return their rows by those.

        `ids` has those of the other items and of any that come back, and is given the new ones.
        """
        rows: dict[str, Item] = {}
        level = whole.outermost
        while level:  # a level at a time, since contents need the ids of their containers
            new = {
                item.key: Item.of(
                    item, pk=ids.get(item.key), inside=ids.get(item.inside or ""), **holder
                )
                for item in (packed.item for packed in level)
                if item.key in keys
            }
            self.bulk_create(new.values())
            rows |= new
            ids |= {key: row.pk for key, row in new.items()}
            level = tuple(inner for packed in level for inner in packed.contents)
        return rows

    def lazy_gear(self, character_pks: Collection[int]) -> dict[int, gear.Gear]:
        """Each character's gear, with the carried load from one aggregate query.

        Whatever is inside a dropped container is not carried either, so a second query reads the
        items of those who have dropped something, or left it at home.
        """
        # SQL cannot add loads, which are text such as `1/3`. It counts the items of each load.
        items = self.filter(character__in=character_pks)
        groups = items.values_list("character", "load", "role", "dropped", "at_home")
        loads: dict[int, list[tuple[Fraction, int]]] = {pk: [] for pk in character_pks}
        roles, have_dropped = defaultdict(set), set()
        for character, load, role, dropped, at_home, count in groups.annotate(models.Sum("count")):
            loads[character].append((load, count))
            if role:
                roles[character].add(role)
            if dropped or at_home:
                have_dropped.add(character)
        found: dict[int, gear.Gear] = {
            pk: LazyGear(pk, gear.total_load(each), roles[pk]) for pk, each in loads.items()
        }
        if have_dropped:
            found |= self.filter(character__in=have_dropped).gear_by_character()
        return found


class Item(models.Model):
    # It is either a character's, or in a party's loot pile.
    character = models.ForeignKey("Character", models.CASCADE, null=True, related_name="items")
    party_pile = models.ForeignKey("Party", models.CASCADE, null=True, related_name="pile_items")
    name = models.CharField(max_length=MAX_NAME)
    load = FractionField()
    count = models.PositiveIntegerField(default=1)
    inside = models.ForeignKey("self", models.RESTRICT, null=True, related_name="contents")
    dropped = models.BooleanField(default=False)
    role = models.CharField(max_length=10, blank=True)  # a `gear.Role`
    at_home = models.BooleanField(default=False)
    taken_off = models.BooleanField(default=False)
    role_declined = models.BooleanField(default=False)
    # Its + and − have been used, so they stay in place when the count passes 1.
    was_counted = models.BooleanField(default=False)
    key = models.UUIDField(null=True, unique=True)  # the idempotency key of its request

    objects = ItemQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.CheckConstraint(
                name="item_has_one_holder",
                condition=models.Q(character=None) ^ models.Q(party_pile=None),
            )
        ]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def of(cls, item: gear.Item, *, inside: int | None, **columns: Any) -> Self:
        """An unsaved row. `columns` has its holder, and its id if it has had one."""
        plain = {name: getattr(item, name) for name in PLAIN_COLUMNS} | {"role": item.role or ""}
        return cls(inside_id=inside, **plain, **columns)

    def for_rules(self) -> gear.Item:
        return _for_rules(self.pk, self.inside_id, [getattr(self, name) for name in PLAIN_COLUMNS])


class Skill(models.Model):
    character = models.ForeignKey("Character", models.CASCADE, related_name="skills")
    format = models.PositiveSmallIntegerField(default=FORMAT)
    # JSON, since each game system gives its skills fields of its own.
    details_json = models.JSONField()
    key = models.UUIDField(null=True, unique=True)  # the idempotency key of its request

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.for_rules().name

    def for_rules(self) -> skills.Skill:
        return self.character.system.skill.parse(self.details_json)


class LazyGear(gear.Gear):
    """Gear with nothing dropped, whose load and roles are known. Items are read on first use."""

    def __init__(
        self, character_pk: int, carried_load: Fraction, roles: Collection[gear.Role] = ()
    ) -> None:
        self._character_pk = character_pk
        self.carried_load, self.roles, self.lacking = carried_load, frozenset(roles), ()

    @cached_property
    def _loaded(self) -> gear.Gear:
        return gear_of(self._character_pk)[self._character_pk]

    @cached_property
    def items(self) -> dict[str, gear.Item]:  # type: ignore[override]
        return self._loaded.items

    @cached_property
    def outermost(self) -> tuple[gear.Packed, ...]:  # type: ignore[override]
        return self._loaded.outermost

    @cached_property
    def packed(self) -> dict[str, gear.Packed]:  # type: ignore[override]
        return self._loaded.packed

    @property
    def dropped(self) -> tuple[gear.Packed, ...]:
        return ()


def skills_of(character: int) -> list[tuple[int, Any]]:
    """Each skill's id and details."""
    return list(Skill.objects.filter(character=character).values_list("pk", "details_json"))


def gear_of(pk: int, whose: str = "character") -> dict[int, gear.Gear]:
    """By character id. `whose` is the lookup for `pk`, such as `character__party`."""
    return Item.objects.filter(**{whose: pk}).gear_by_character()


def _for_rules(pk: int, inside: int | None, plain: Sequence[Any]) -> gear.Item:
    fields = dict(zip(PLAIN_COLUMNS, plain, strict=True))
    fields["role"] = fields["role"] or None
    return gear.Item(str(pk), inside=None if inside is None else str(inside), **fields)
