"""Checking an export file, all of it, before anything is stored."""

import json
import re

from pydantic_core import from_json

from characters.models import Character
from characters.models.batch import ChangeOfHabits, Comings
from characters.models.belongings import PLAIN_COLUMNS
from characters.models.table import Table
from characters.services.integrity import batch_follows
from characters.transfer import reading_edits, reading_logs
from characters.transfer.checks import at, check_effect, check_numbers
from characters.transfer.file_format import (
    FORMAT,
    MAX_BYTES,
    VERSION,
    File,
    FiledCharacter,
    FiledItem,
    FiledParty,
)
from rules.camps import CampNight, Sleeper
from rules.gear import Gear, Item
from rules.journeys import Effort, read_leg
from rules.reasons import Reason, Refused
from rules.schema import MAX_NAME
from rules.steps import Sleep
from rules.system import AnySystem
from rules.systems import SYSTEMS


def read(content: bytes) -> File:
    data = _json(content)
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise Refused(Reason("import.not_ours"))
    if isinstance(data.get("version"), int) and data["version"] > VERSION:
        raise Refused(Reason("import.too_new", version=str(data["version"])[:9], most=VERSION))
    with at():
        file = File.parse(data)
    with at("system"):
        system = SYSTEMS[file.system]
    with at("house_rules"):
        system.house_rules.parse(file.house_rules)
    if file.party and file.bestiary:
        raise Refused(Reason("import.damaged", place="bestiary", why=Reason("input.malformed")))
    if file.party:
        _check_party(file.party, file)
    elif len(file.characters) != 1 and not file.bestiary:
        raise Refused(Reason("import.damaged", place="characters", why=Reason("input.malformed")))
    for place, character in enumerate(file.characters):
        with at("characters", place):
            _check_character(system, character, file)
    return file


def filed_gear(character: FiledCharacter) -> Gear:
    return gear_in(character.gear)


def gear_in(items: list[FiledItem]) -> Gear:
    """The item keys are places in the list."""
    return Gear(
        Item(
            str(place),
            inside=str(item.inside) if item.inside else None,
            **{name: getattr(item, name) for name in PLAIN_COLUMNS},
        )
        for place, item in enumerate(items, start=1)
    )


def _json(content: bytes) -> object:
    if len(content) > MAX_BYTES:
        raise Refused(Reason("file.too_large", most=MAX_BYTES // 2**20))
    if content.startswith(b"PK\x03\x04"):
        raise Refused(Reason("import.archive"))
    try:
        text = content.decode(json.detect_encoding(content))
        data = from_json(text, allow_inf_nan=False)
    except ValueError as error:
        raise Refused(_why_not_json(content, error)) from error
    if "\\u0000" in text.replace("\\\\", ""):  # which PostgreSQL cannot store
        raise Refused(Reason("import.not_ours"))
    return data


def _why_not_json(content: bytes, error: ValueError) -> Reason:
    if FORMAT.encode() not in content[:100]:
        return Reason("import.not_ours")
    place = re.search(r"at line (\d+) column (\d+)", str(error))
    if place is None or str(error).startswith("EOF"):
        return Reason("import.cut_short")
    return Reason("import.not_json", line=place[1], column=place[2])


def _check_party(party: FiledParty, file: File) -> None:
    npcs = {place for place, each in enumerate(file.characters, start=1) if "npc" in each.flags}
    with at("party", "pile"):
        gear_in(party.pile)
        _check_unique([item.number for item in party.pile])
    with at("party"):
        CampNight.read(party.camp)
        if party.journey:
            Effort.read(party.journey.effort)
            for leg in party.journey.legs:
                read_leg(leg)
    undone = set[int | None]()
    for place, batch in enumerate(party.batches):
        with at("party", "batches", place):
            check_effect(batch.effect)
            check_numbers(batch.table)
            if batch.comings is not None and not npcs.issuperset(Comings.parse(batch.comings).npcs):
                raise Refused(Reason("input.malformed"), "comings")
            _check_table(Table.parse(batch.table))
            if batch.exchange:
                reading_edits.check_exchange(batch.exchange, file)
            if batch.habits is not None:
                _check_habits(ChangeOfHabits.parse(batch.habits))
            if not batch_follows(place + 1, batch.undo_target, batch.undoes, undone):
                raise Refused(Reason("verify.pointer"))
            undone.add(batch.undoes)
    for place, member in enumerate(party.former_members):
        with at("party", "former_members", place):
            reading_logs.check_former_member(member, party.batches)


def _check_table(table: Table) -> None:
    for sleep in table.sleep_left.values():
        Sleep.read(sleep)
    if table.night and not 0 <= table.night.woken_at <= table.night.length:
        raise Refused(Reason("input.malformed"), "table", "night")
    if len(table.location) > MAX_NAME:
        raise Refused(Reason("input.text", most=MAX_NAME), "table", "location")


def _check_habits(change: ChangeOfHabits) -> None:
    for habits in (change.before, change.after):
        CampNight.read(habits.night)
        for sleeper in habits.sleepers.values():
            Sleeper.read(sleeper)


def _check_character(system: AnySystem, character: FiledCharacter, file: File) -> None:
    system.characteristics.parse(character.characteristics, "characteristics")
    Sleeper.read(character.camp)
    if (character.group or 0) > len(file.party.groups if file.party else ()):
        raise Refused(Reason("input.malformed"), "group")
    if set(Character.TravelsAs.values) <= set(character.flags):
        raise Refused(Reason("input.malformed"), "flags")
    filed_gear(character)
    for place, skill in enumerate(character.skills):
        system.skill.parse(skill.details, "skills", place)
    _check_unique([item.number for item in character.gear], "gear")
    _check_unique([skill.number for skill in character.skills], "skills")
    reading_logs.check(system, character, file)


def _check_unique(numbers: list[int | None], *path: str) -> None:
    for place, number in enumerate(numbers):
        if number and number in numbers[:place]:
            raise Refused(Reason("import.number_twice"), *path, place, "number")
