"""Checking the edits in a file's log. Undo and Redo will write their values into rows."""

from collections.abc import Callable

from characters.models.edit import Change, Edit, Values
from characters.models.exchange import GONE, items_named, parse_exchange
from characters.transfer.checks import check_numbers
from characters.transfer.file_format import (
    MOST_PLACES,
    File,
    FiledCharacter,
    ItemValues,
    Json,
    given,
)
from rules.gear import ItemDetails
from rules.numbers import can_be_typed
from rules.reasons import Reason, Refused
from rules.schema import MAX_NAME, Text, Whole
from rules.system import AnySystem

NUMBER = Whole(1, MOST_PLACES)
ANY_ITEM = {"name": "Rope", "load": 1}
ANY_SKILL = {"name": "Climb", "value": 1}


def check(data: Json, system: AnySystem, character: FiledCharacter) -> None:
    def parse_character(values: Values) -> None:
        Text(MAX_NAME).check(values.pop("name", None))
        system.characteristics.parse(values)

    edit = Edit.parse(data)
    for number, change in edit.items.items():
        NUMBER.check(number)
        _check_change(change, ItemValues.read, ANY_ITEM)
    for number, change in edit.skills.items():
        NUMBER.check(number)
        _check_change(change, system.skill.parse, ANY_SKILL)
    if change_of_own := edit.character:
        if change_of_own.before is None or change_of_own.after is None:
            raise Refused(Reason("input.malformed"), "character")
        present = character.characteristics | {"name": character.name}
        _check_change(change_of_own, parse_character, present)


def check_exchange(data: Json, file: File) -> None:
    if file.party is None:
        raise Refused(Reason("input.unknown_key"))
    for filed in (*data.get("taken", ()), *data.get("put", ())):
        check_numbers([filed["item"].get("load")])  # before it is parsed, which could be slow
    exchange = parse_exchange(data)
    for lot in (*exchange.taken, *exchange.put):
        Whole(GONE, len(file.characters)).check(lot.holder)
        ItemDetails(name=lot.item.name, load=lot.item.load, count=lot.item.count)
        if not can_be_typed(lot.item.load):
            raise Refused(Reason("input.malformed"), "load")
    for _holder, number in items_named(exchange):
        NUMBER.check(number)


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
