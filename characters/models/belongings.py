"""Gear and skills: present inputs, which are edited freely and never undone."""

import threading
from collections.abc import Collection
from fractions import Fraction
from typing import Any

from cachetools import LRUCache, cached
from django.db import models

from characters.models.fields import FORMAT, FractionField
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


def gear_of(characters: Collection[int]) -> dict[int, gear.Gear]:
    """By character id, in one query."""
    rows: dict[int, list[tuple[Any, ...]]] = {pk: [] for pk in characters}
    columns = ("character", "pk", "name", "load", "count", "inside", "dropped")
    for row in Item.objects.filter(character__in=characters).values_list(*columns):
        rows[row[0]].append(row[1:])
    return {pk: _pack(*items) for pk, items in rows.items()}


# Gear seldom changes, and packing it again would be much of the work of drawing a board.
@cached(
    LRUCache(MOST_ITEMS_KEPT_PACKED, getsizeof=lambda packed: len(packed.items) + 1),
    lock=threading.Lock(),
)
def _pack(*rows: tuple[Any, ...]) -> gear.Gear:
    return gear.Gear(_for_rules(*row) for row in rows)


def _for_rules(
    pk: int, name: str, load: Fraction, count: int, inside: int | None, dropped: bool
) -> gear.Item:
    return gear.Item(str(pk), name, load, count, None if inside is None else str(inside), dropped)
