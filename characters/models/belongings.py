"""Gear and skills. They are edited in place, and are not part of the log's state."""

from collections import defaultdict
from collections.abc import Collection
from fractions import Fraction
from functools import cached_property
from typing import Any

from django.db import models

from characters.models.fields import FORMAT, FractionField
from rules import gear, skills
from rules.schema import MAX_NAME


class ItemQuerySet(models.QuerySet["Item"]):
    def gear_by_character(self) -> dict[int, gear.Gear]:
        """By character id, in one query. A character with no items gets empty gear."""
        items = defaultdict(list)
        columns = ("character", "pk", "name", "load", "count", "inside", "dropped")
        for character, *values in self.values_list(*columns):
            items[character].append(_for_rules(*values))
        return defaultdict(gear.Gear, {pk: gear.Gear(each) for pk, each in items.items()})

    def lazy_gear(self, character_pks: Collection[int]) -> dict[int, gear.Gear]:
        """Each character's gear, with the carried load from one aggregate query.

        Whatever is inside a dropped container is not carried either, so a second query reads the
        items of those who have dropped something.
        """
        # SQL cannot add loads, which are text such as `1/3`. It counts the items of each load.
        items = self.filter(character__in=character_pks)
        groups = items.values_list("character", "load", "dropped").annotate(models.Sum("count"))
        loads: dict[int, list[tuple[Fraction, int]]] = {pk: [] for pk in character_pks}
        have_dropped = set()
        for character, load, dropped, count in groups:
            loads[character].append((load, count))
            if dropped:
                have_dropped.add(character)
        found: dict[int, gear.Gear] = {
            pk: LazyGear(pk, gear.total_load(each)) for pk, each in loads.items()
        }
        if have_dropped:
            found |= self.filter(character__in=have_dropped).gear_by_character()
        return found


class Item(models.Model):
    character = models.ForeignKey("Character", models.CASCADE, related_name="items")
    name = models.CharField(max_length=MAX_NAME)
    load = FractionField()
    count = models.PositiveIntegerField(default=1)
    inside = models.ForeignKey("self", models.RESTRICT, null=True, related_name="contents")
    dropped = models.BooleanField(default=False)
    key = models.UUIDField(null=True, unique=True)  # the idempotency key of its request

    objects = ItemQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    def for_rules(self) -> gear.Item:
        return _for_rules(self.pk, self.name, self.load, self.count, self.inside_id, self.dropped)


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
    """Gear with nothing dropped, whose load is known. Its items are queried on first use."""

    def __init__(self, character_pk: int, carried_load: Fraction) -> None:
        self._character_pk = character_pk
        self.carried_load = carried_load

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


def _for_rules(
    pk: int, name: str, load: Fraction, count: int, inside: int | None, dropped: bool
) -> gear.Item:
    container = None if inside is None else str(inside)
    return gear.Item(str(pk), name, load, count, container, dropped)
