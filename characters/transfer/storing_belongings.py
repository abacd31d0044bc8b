"""Storing a file's gear and skills, with ids for the deleted ones that Undo can bring back."""

from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any

from characters.models import Character, Item, Party, Skill
from characters.transfer.file_format import (
    MOST_PLACES,
    ROWS_AT_ONCE,
    VERSION,
    FiledCharacter,
    FiledItem,
    FiledSkill,
)
from characters.transfer.numbering import Numbering, named_in
from characters.transfer.reading import gear_in


def insert(
    character: Character, filed: FiledCharacter, version: int, exchanged: Iterable[int] = ()
) -> Numbering:
    """Returns the ids of the file's numbers. `exchanged` has those that gifts name."""
    items, skills = _numbers(filed.gear, version), _numbers(filed.skills, version)
    all_items, all_skills = named_in((e.edit for e in filed.log), [*items, *exchanged], skills)
    ids = Numbering(
        _insert_items(filed.gear, items, all_items, {"character": character}),
        _reserve(Skill, all_skills, {"character": character}, details_json={}),
    )
    Skill.objects.bulk_create(
        Skill(pk=ids.skills[number], character=character, details_json=skill.details)
        for number, skill in zip(skills, filed.skills, strict=True)
    )
    return ids


def insert_pile(party: Party, filed: list[FiledItem], exchanged: Iterable[int]) -> Numbering:
    numbers = _numbers(filed, VERSION)
    named = sorted({*numbers, *exchanged})
    return Numbering(_insert_items(filed, numbers, named, {"party_pile": party}), {})


def _insert_items(
    filed: list[FiledItem], numbers: Sequence[int], named: Sequence[int], holder: dict[str, Any]
) -> dict[int, int]:
    ids = _reserve(Item, named, holder, name="", load=0)
    by_place = {str(place): ids[number] for place, number in enumerate(numbers, start=1)}
    Item.objects.bulk_create(
        Item.of(item, pk=by_place[place], inside=by_place.get(item.inside or ""), **holder)
        for place, item in gear_in(filed).items.items()
    )
    return ids


def _numbers(rows: Sequence[FiledItem | FiledSkill], version: int) -> list[int]:
    """Version 1 goes by places. In later ones, a row with no number was added by hand."""
    if version == 1:
        return list(range(1, len(rows) + 1))
    unused = count(MOST_PLACES + 1)
    return [row.number or next(unused) for row in rows]


def _reserve(
    model: Any, numbers: Sequence[int], holder: dict[str, Any], **blank: Any
) -> dict[int, int]:
    """An id for each number, in the same order. Neither database hands out an id twice."""
    ids: dict[int, int] = {}
    for start in range(0, len(numbers), ROWS_AT_ONCE):
        some = numbers[start : start + ROWS_AT_ONCE]
        rows = model.objects.bulk_create(model(**holder, **blank) for _ in some)
        ids |= dict(zip(some, sorted(row.pk for row in rows), strict=True))
        model.objects.filter(**holder).delete()
    return ids
