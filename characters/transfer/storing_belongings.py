"""Storing a file's gear and skills, with ids for the deleted ones that Undo can bring back."""

from collections.abc import Sequence
from itertools import count
from typing import Any

from characters.models import Character, Item, Skill
from characters.transfer.file_format import (
    MOST_PLACES,
    ROWS_AT_ONCE,
    FiledCharacter,
    FiledItem,
    FiledSkill,
)
from characters.transfer.numbering import Numbering, named_in


def insert(character: Character, filed: FiledCharacter, version: int) -> Numbering:
    """Returns the ids of the file's numbers."""
    items, skills = _numbers(filed.gear, version), _numbers(filed.skills, version)
    all_items, all_skills = named_in((entry.edit for entry in filed.log), items, skills)
    ids = Numbering(
        _reserve(Item, all_items, character=character, name="", load=0),
        _reserve(Skill, all_skills, character=character, details_json={}),
    )
    Item.objects.bulk_create(
        Item(
            pk=ids.items[number],
            character=character,
            name=item.name,
            load=item.load,
            count=item.count,
            inside_id=item.inside and ids.items[items[item.inside - 1]],
            dropped=item.dropped,
        )
        for number, item in zip(items, filed.gear, strict=True)
    )
    Skill.objects.bulk_create(
        Skill(pk=ids.skills[number], character=character, details_json=skill.details)
        for number, skill in zip(skills, filed.skills, strict=True)
    )
    return ids


def _numbers(rows: Sequence[FiledItem | FiledSkill], version: int) -> list[int]:
    """Version 1 goes by places. In later ones, a row with no number was added by hand."""
    if version == 1:
        return list(range(1, len(rows) + 1))
    unused = count(MOST_PLACES + 1)
    return [row.number or next(unused) for row in rows]


def _reserve(model: Any, numbers: Sequence[int], **blank: Any) -> dict[int, int]:
    """An id for each number, in the same order. Neither database hands out an id twice."""
    ids: dict[int, int] = {}
    for start in range(0, len(numbers), ROWS_AT_ONCE):
        some = numbers[start : start + ROWS_AT_ONCE]
        rows = model.objects.bulk_create(model(**blank) for _ in some)
        ids |= dict(zip(some, sorted(row.pk for row in rows), strict=True))
        model.objects.filter(character=blank["character"]).delete()
    return ids
