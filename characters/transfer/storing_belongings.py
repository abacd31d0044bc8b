"""Storing a file's gear and skills, with ids for the deleted ones that Undo can bring back."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import count
from typing import Any, TypeVar

from characters.models import Character, Item, Party, Skill, User
from characters.services.caretakers import at_work
from characters.transfer.file_format import (
    MOST_PLACES,
    VERSION,
    FiledCharacter,
    FiledItem,
    FiledSkill,
)
from characters.transfer.inserting import ROWS_AT_ONCE, insert_in_parts
from characters.transfer.numbering import Named, Numbering
from characters.transfer.reading import gear_in
from rules.holdings import PILE

Row = TypeVar("Row", Item, Skill)


def insert(
    caretaker: User,
    character: Character,
    filed: FiledCharacter,
    version: int,
    named: Named,
    place: int,
) -> Numbering:
    """Returns the ids of the file's numbers. `place` is the character's, in `named`."""
    holder = {"character": character}
    items = _insert_items(caretaker, filed.gear, version, named.items[place], holder)
    rows = (Skill(details_json=skill.details, **holder) for skill in filed.skills)
    present = dict(zip(_numbers(filed.skills, version), rows, strict=True))
    blank = partial(Skill, details_json={}, **holder)
    return Numbering(items, _insert(caretaker, present, named.skills[place], blank))


def insert_pile(caretaker: User, party: Party, filed: list[FiledItem], named: Named) -> Numbering:
    holder = {"party_pile": party}
    return Numbering(_insert_items(caretaker, filed, VERSION, named.items[PILE], holder), {})


def _insert_items(
    caretaker: User,
    filed: list[FiledItem],
    version: int,
    named: Iterable[int],
    holder: dict[str, Any],
) -> dict[int, int]:
    numbers, items = _numbers(filed, version), gear_in(filed).items.values()
    rows = (Item.of(item, inside=None, **holder) for item in items)
    blank = partial(Item, name="", load=0, **holder)
    ids = _insert(caretaker, dict(zip(numbers, rows, strict=True)), named, blank)
    contents = defaultdict(list)
    for number, item in zip(numbers, filed, strict=True):
        if item.inside:
            contents[ids[numbers[item.inside - 1]]].append(ids[number])
    if contents:
        with at_work(caretaker):
            for container, pks in contents.items():
                Item.objects.filter(pk__in=pks).update(inside=container)
    return ids


def _numbers(rows: Sequence[FiledItem | FiledSkill], version: int) -> list[int]:
    """Version 1 goes by places. In later ones, a row with no number was added by hand."""
    if version == 1:
        return list(range(1, len(rows) + 1))
    unused = count(MOST_PLACES + 1)
    return [row.number or next(unused) for row in rows]


def _insert(
    caretaker: User, present: Mapping[int, Row], named: Iterable[int], blank: Callable[[], Row]
) -> dict[int, int]:
    """An id for each number, in the same order.

    A deleted one's id is that of a blank row, since neither database hands out an id twice.
    """
    numbers = sorted({*present, *named})
    rows = (present.get(number) or blank() for number in numbers)
    ids = dict(zip(numbers, insert_in_parts(caretaker, rows), strict=True))
    blanks = [pk for number, pk in ids.items() if number not in present]
    for start in range(0, len(blanks), ROWS_AT_ONCE):
        with at_work(caretaker):
            type(blank()).objects.filter(pk__in=blanks[start : start + ROWS_AT_ONCE]).delete()
    return ids
