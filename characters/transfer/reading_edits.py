"""Checking the edits in a file's log. Undo and Redo will write their values into rows."""

from collections.abc import Callable

from pydantic import StrictBool

from characters.models.edit import Change, Edit, Values
from characters.transfer.file_format import MOST_PLACES, FiledCharacter, Json, Place, given
from rules.gear import ItemDetails
from rules.reasons import Reason, Refused
from rules.schema import MAX_NAME, Text, Whole
from rules.system import AnySystem

NUMBER = Whole(1, MOST_PLACES)
ANY_ITEM = {"name": "Rope", "load": 1}
ANY_SKILL = {"name": "Climb", "value": 1}


class _Item(ItemDetails):
    inside: Place = None
    dropped: StrictBool = False


def check(data: Json, system: AnySystem, character: FiledCharacter) -> None:
    def parse_character(values: Values) -> None:
        Text(MAX_NAME).check(values.pop("name", None))
        system.characteristics.parse(values)

    edit = Edit.parse(data)
    for number, change in edit.items.items():
        NUMBER.check(number)
        _check_change(change, _Item.read, ANY_ITEM)
    for number, change in edit.skills.items():
        NUMBER.check(number)
        _check_change(change, system.skill.parse, ANY_SKILL)
    if change_of_own := edit.character:
        if change_of_own.before is None or change_of_own.after is None:
            raise Refused(Reason("input.malformed"), "character")
        present = character.characteristics | {"name": character.name}
        _check_change(change_of_own, parse_character, present)


def _check_change(change: Change, parse: Callable[[Values], object], any_row: Values) -> None:
    """A change to some fields is checked by making it to `any_row`, which is valid."""
    before, after = change.before, change.after
    if before is None or after is None:
        parse(before or after or {})
    elif before and before.keys() == after.keys():
        for values in (before, after):
            parse(given(**any_row | values))
    else:
        raise Refused(Reason("input.malformed"))
