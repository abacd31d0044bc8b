"""Checking an export file, all of it, before anything is stored."""

from io import SEEK_END, BytesIO
from typing import IO

from characters.models import Character
from characters.models.batch import ChangeOfHabits, Comings
from characters.models.belongings import PLAIN_COLUMNS
from characters.models.table import LAST_DAY, Table
from characters.services.allowances import CHARACTERS_PER_PARTY
from characters.services.integrity import batch_follows
from characters.transfer import reading_edits, reading_logs
from characters.transfer.checks import at, check_effect, check_numbers
from characters.transfer.file_format import (
    FORMAT,
    MAX_BYTES,
    VERSION,
    File,
    FiledBatch,
    FiledCharacter,
    FiledEntry,
    FiledItem,
    FiledLine,
    FiledParty,
    FormerMember,
    Json,
)
from characters.transfer.json_stream import NotJson, Stream
from characters.transfer.reading_logs import Batches
from characters.transfer.spooling import Layout, Spool, read_object
from rules import journeys
from rules.camps import CampNight, Sleeper
from rules.ceiling import CEILING
from rules.gear import Gear, Item
from rules.journeys import Effort, read_leg
from rules.reasons import Reason, Refused
from rules.schema import MAX_NAME, Whole
from rules.steps import Sleep
from rules.system import AnySystem
from rules.systems import SYSTEMS


def read(content: IO[bytes] | bytes) -> File:
    """It stops at the first fault, and holds one character or entry at a time."""
    file = _parse(BytesIO(content) if isinstance(content, bytes) else content)
    with at("system"):
        system = SYSTEMS[file.system]
    with at("house_rules"):
        system.house_rules.parse(file.house_rules)
    if file.party and file.bestiary:
        raise Refused(Reason("import.damaged", place="bestiary", why=Reason("input.malformed")))
    batches = Batches()
    if file.party:
        _check_party(file.party, file, batches)
    elif len(file.characters) != 1 and not file.bestiary:
        raise Refused(Reason("import.damaged", place="characters", why=Reason("input.malformed")))
    for place, character in enumerate(file.characters):
        with at("characters", place):
            _check_character(system, character, file, batches)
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


def _parse(source: IO[bytes]) -> File:
    if source.seek(0, SEEK_END) > MAX_BYTES:
        raise Refused(Reason("file.too_large", most=MAX_BYTES // 2**20))
    source.seek(0)
    start = source.read(100)
    if start.startswith(b"PK\x03\x04"):
        raise Refused(Reason("import.archive"))
    try:
        _check_format(Stream(source).find({"format", "version"}))
        stream = Stream(source)
        with at():
            file = File.parse(read_object(stream, next(stream), _long_lists()))
        stream.finish()
    except NotJson as error:
        raise Refused(_why_not_json(start, error)) from error
    return file


def _check_format(head: Json) -> None:
    if head.get("format") != FORMAT:
        raise Refused(Reason("import.not_ours"))
    if isinstance(head.get("version"), int) and head["version"] > VERSION:
        raise Refused(Reason("import.too_new", version=str(head["version"])[:9], most=VERSION))


def _long_lists() -> Layout:
    return {
        "characters": Spool(FiledCharacter, most=CHARACTERS_PER_PARTY, log=Spool(FiledEntry)),
        "party": {
            "batches": Spool(FiledBatch),
            "former_members": Spool(FormerMember, log=Spool(FiledLine)),
        },
    }


def _why_not_json(start: bytes, error: NotJson) -> Reason:
    if FORMAT.encode() not in start:
        return Reason("import.not_ours")
    if error.place is None:
        return Reason("import.cut_short")
    return Reason("import.not_json", line=str(error.place[0]), column=str(error.place[1]))


def _check_party(party: FiledParty, file: File, batches: Batches) -> None:
    """It fills in `batches`."""
    npcs = {place for place, each in enumerate(file.characters, start=1) if "npc" in each.flags}
    with at("party", "pile"):
        gear_in(party.pile)
        _check_unique([item.number for item in party.pile])
    with at("party"):
        CampNight.read(party.camp)
        if party.journey:
            Effort.read(party.journey.effort)
            with at("journey", "legs"):
                journeys.check_stored(len(party.journey.legs), walks=len(party.batches))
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
            batches.add(batch)
    for place, member in enumerate(party.former_members):
        with at("party", "former_members", place):
            reading_logs.check_former_member(member, batches)


def _check_table(table: Table) -> None:
    Whole(1, LAST_DAY).check(table.day)
    if fight := table.fight:
        Whole(1, CEILING).check(fight.round)
    lists = [*((fight.fighters, fight.down) if fight else ()), table.night and table.night.watchers]
    if any(len(each or ()) > CHARACTERS_PER_PARTY for each in lists):
        raise Refused(Reason("input.too_many", most=CHARACTERS_PER_PARTY), "table")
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


def _check_character(
    system: AnySystem, character: FiledCharacter, file: File, batches: Batches
) -> None:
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
    reading_logs.check(system, character, file, batches)


def _check_unique(numbers: list[int | None], *path: str) -> None:
    for place, number in enumerate(numbers):
        if number and number in numbers[:place]:
            raise Refused(Reason("import.number_twice"), *path, place, "number")
