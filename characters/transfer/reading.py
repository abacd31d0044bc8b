"""Checking an export file, all of it, before anything is stored."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from typing import Any

from pydantic_core import from_json

from characters.models.table import Table
from characters.services.integrity import UNREADABLE, Link, batch_follows, first_fault
from characters.transfer.file_format import (
    FORMAT,
    MAX_BYTES,
    VERSION,
    File,
    FiledCharacter,
    FiledEntry,
    FiledParty,
    FormerMember,
    Json,
)
from rules.camps import CampNight, Sleeper
from rules.effect import Effect
from rules.gear import Gear, Item
from rules.journeys import Effort, read_leg
from rules.numbers import parse_number
from rules.reasons import Reason, Refused, read_ratio
from rules.steps import Sleep
from rules.system import AnySystem
from rules.systems import SYSTEMS
from rules.wording import say

MOST_COUNTED = 10**9
MOST_MEASURED = 10**6  # km and hours


def read(content: bytes) -> File:
    data = _json(content)
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise Refused(Reason("import.not_ours"))
    if isinstance(data.get("version"), int) and data["version"] > VERSION:
        raise Refused(Reason("import.too_new", version=str(data["version"])[:9], most=VERSION))
    with _at():
        file = File.parse(data)
    with _at("system"):
        system = SYSTEMS[file.system]
    with _at("house_rules"):
        system.house_rules.parse(file.house_rules)
    if file.party:
        _check_party(file.party)
    elif len(file.characters) != 1:
        raise Refused(Reason("import.damaged", place="characters", why=Reason("input.malformed")))
    for place, character in enumerate(file.characters):
        with _at("characters", place):
            _check_character(system, character, len(file.party.batches) if file.party else 0)
    return file


def filed_gear(character: FiledCharacter) -> Gear:
    return Gear(
        Item(str(place), i.name, i.load, i.count, str(i.inside) if i.inside else None, i.dropped)
        for place, i in enumerate(character.gear, start=1)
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
        is_ours = FORMAT.encode() in content[:100]
        raise Refused(Reason("import.cut_short" if is_ours else "import.not_ours")) from error
    if "\\u0000" in text.replace("\\\\", ""):  # which PostgreSQL cannot store
        raise Refused(Reason("import.not_ours"))
    return data


@contextmanager
def _at(*path: str | int) -> Iterator[None]:
    """Report any parsing error in the block as a fault at this path in the file."""
    try:
        yield
    except Refused as refusal:
        raise _damaged((*path, *refusal.path), refusal.reason) from refusal
    except UNREADABLE as error:
        raise _damaged(path, Reason("input.malformed")) from error


def _damaged(path: tuple[str | int, ...], why: Reason) -> Refused:
    if why.code == "import.damaged" and isinstance(cause := why.values["why"], Reason):
        why = cause
    place = ".".join(str(part + 1) if isinstance(part, int) else part[:50] for part in path)
    return Refused(Reason("import.damaged", place=place, why=why), *path)


def _check_party(party: FiledParty) -> None:
    with _at("party"):
        CampNight.read(party.camp)
        if party.journey:
            Effort.read(party.journey.effort)
            for leg in party.journey.legs:
                read_leg(leg)
    undone = set[int | None]()
    for place, batch in enumerate(party.batches):
        with _at("party", "batches", place):
            _check_effect(batch.effect)
            _check_numbers(batch.table)
            for sleep in Table.parse(batch.table).sleep_left.values():
                Sleep.read(sleep)
            if not batch_follows(place + 1, batch.undo_target, batch.undoes, undone):
                raise Refused(Reason("verify.pointer"))
            undone.add(batch.undoes)
    for place, member in enumerate(party.former_members):
        with _at("party", "former_members", place):
            _check_former_member(member, len(party.batches))


def _check_former_member(member: FormerMember, batches: int) -> None:
    undone = set[int]()
    for sequence, line in enumerate(member.log, start=1):
        with _at("log", sequence - 1):
            _check_effect(line.effect)
            if line.moment is None or (line.batch or 0) > batches:
                raise Refused(Reason("input.malformed"))
            if line.undoes in undone or max(line.undoes or 0, line.strikes or 0) >= sequence:
                raise Refused(Reason("verify.pointer"))
        if line.undoes:
            undone.add(line.undoes)
    # The line that says that they went is what keeps the board's Undo from their steps.
    if member.log[-1].kind != "party":
        raise Refused(Reason("verify.gap"), "log")


def _check_character(system: AnySystem, character: FiledCharacter, batches: int) -> None:
    system.characteristics.parse(character.characteristics, "characteristics")
    Sleeper.read(character.camp)
    filed_gear(character)
    for place, skill in enumerate(character.skills):
        system.skill.parse(skill, "skills", place)
    links = []
    for place, entry in enumerate(character.log):
        with _at("log", place):
            links.append(_link(system, entry, place + 1, batches))
    if fault := first_fault(links):
        raise Refused(fault[1], "log", fault[0] - 1)


def _link(system: AnySystem, entry: FiledEntry, sequence: int, batches: int) -> Link:
    if (entry.kind == "step") != (entry.step is not None) or (entry.batch or 0) > batches:
        raise Refused(Reason("input.malformed"))
    if entry.step is not None:
        system.read_step(entry.step)
    _check_numbers(entry.state)
    return Link(
        sequence,
        entry.kind,
        _check_effect(entry.effect),
        system.read_state(entry.state),
        entry.total,
        entry.undo_target,
        entry.undoes,
    )


def _check_effect(data: Json) -> Effect:
    """A reason that cannot be put into words would break every page that shows the log."""
    effect = Effect.parse(data)
    for reason in (effect.title, *effect.why):
        say(reason)
    return effect


def _check_numbers(value: Any) -> None:
    """Bound a state's numbers. Its types do not, since only a file can make them absurd."""
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            _check_numbers(inner)
    elif isinstance(value, str) and not value.isidentifier():
        if not 0 <= _measure(value) <= MOST_MEASURED:
            raise ValueError(value)
    elif isinstance(value, float) or (isinstance(value, int) and not 0 <= value <= MOST_COUNTED):
        raise ValueError(value)


def _measure(text: str) -> Fraction:
    return parse_number(text) if " " in text or "." in text else read_ratio(text)
