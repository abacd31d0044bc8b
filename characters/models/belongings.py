"""Gear and skills: present inputs, which are edited freely and never undone."""

import threading
from collections import defaultdict
from fractions import Fraction
from typing import Any

from cachetools import LRUCache, cached
from django.db import models
from django.db.models.functions import Cast

from characters.models.fields import FORMAT, FractionField
from characters.models.prepared import Prepared
from rules import gear, skills
from rules.schema import MAX_NAME

MOST_ITEMS_KEPT_PACKED = 15_000


class Item(models.Model):
    character = models.ForeignKey("Character", models.CASCADE, related_name="items")
    name = models.CharField(max_length=MAX_NAME)
    load = FractionField()
    count = models.PositiveIntegerField(default=1)
    inside = models.ForeignKey("self", models.RESTRICT, null=True, related_name="contents")
    dropped = models.BooleanField(default=False)
    key = models.UUIDField(null=True, unique=True)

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
    key = models.UUIDField(null=True, unique=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.for_rules().name

    def for_rules(self) -> skills.Skill:
        return self.character.system.skill.parse(self.details_json)


@Prepared
def skills_of(character: int) -> models.QuerySet[Skill, tuple[int, Any]]:
    """Each one's id and details."""
    return Skill.objects.filter(character=character).values_list("pk", "details_json")


def gear_of(pk: int, whose: str = "character") -> dict[int, gear.Gear]:
    """By character id, in one query. With `whose`, the id can be a party's or an owner's."""
    rows = defaultdict(list)
    for row in _item_rows(pk, whose=whose):
        rows[row[0]].append(row[1:])
    return defaultdict(gear.Gear, {pk: _pack(*items) for pk, items in rows.items()})


@Prepared
def _item_rows(pk: int, *, whose: str) -> models.QuerySet[Item, Any]:
    load = Cast("load", models.TextField())  # read as a number only if it must be packed
    columns = ("character", "pk", "name", load, "count", "inside", "dropped")
    return Item.objects.filter(**{whose: pk}).values_list(*columns)


# Gear seldom changes, and packing it again would be much of the work of drawing a board.
@cached(
    LRUCache(MOST_ITEMS_KEPT_PACKED, getsizeof=lambda packed: len(packed.items) + 1),
    lock=threading.Lock(),
)
def _pack(*rows: tuple[Any, ...]) -> gear.Gear:
    return gear.Gear(_for_rules(*row) for row in rows)


def _for_rules(
    pk: int, name: str, load: Fraction | str, count: int, inside: int | None, dropped: bool
) -> gear.Item:
    container = None if inside is None else str(inside)
    return gear.Item(str(pk), name, Fraction(load), count, container, dropped)
