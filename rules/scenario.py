"""Scenario files: a character and their steps, as JSON."""

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from random import Random
from typing import Annotated, Any, TypeVar

from pydantic import ConfigDict, Field

from rules.dice import Dice
from rules.gear import MAX_ITEMS, ROLES, Gear, Item, ItemDetails, Role
from rules.numbers import MAX_LENGTH
from rules.reasons import Reason, Refused
from rules.rolls import outcome_of
from rules.schema import MAX_NAME, JsonDecimal, OneOf, Schema, Text
from rules.skills import MAX_SKILLS, Skill
from rules.steps import Step
from rules.system import Adventurer, AnyAdventurer, AnySystem
from rules.systems import SYSTEMS

S = TypeVar("S", bound=Schema)


class _Item(ItemDetails):
    inside: Annotated[str | None, Text(MAX_NAME)] = None
    role: Annotated[Role | None, OneOf(ROLES)] = None


class _Character(Schema):
    model_config = ConfigDict(extra="allow")  # the rest are the system's characteristics

    gear: list[_Item] = Field(default=[], max_length=MAX_ITEMS)
    skills: list[Any] = Field(default=[], max_length=MAX_SKILLS)


class _File(Schema):
    system: Annotated[str, Text(MAX_NAME)]
    character: _Character
    house_rules: dict[str, Any] = Field(default={})
    steps: list[Any]
    about: Any = None
    expect: Any = None


@dataclass(frozen=True)
class Scenario:
    adventurer: AnyAdventurer
    skills: tuple[Skill, ...]
    steps: list[Any]  # unchecked, since an earlier step may be the first that cannot be played


@dataclass(frozen=True)
class Stopped:
    """A scenario that could not be played. `at` counts steps from 1; 0 is outside them."""

    at: int
    refusal: Refused


def replay(content: bytes, random: Random) -> dict[str, Any] | Stopped:
    """Play a scenario file, and give the figures of the sheet at its end."""
    try:
        scenario = parse_scenario(_read_json(content))
    except Refused as refusal:
        return Stopped(0, refusal)
    adventurer, outcomes = scenario.adventurer, []
    for number, data in enumerate(scenario.steps, start=1):
        try:
            adventurer, effect = adventurer.play(*parse_step(adventurer.system, data, random))
        except Refused as refusal:
            return Stopped(number, refusal)
        if outcome := outcome_of(effect):
            outcomes.append(outcome)
    skills = {skill.name: adventurer.sheet.skill(skill).value for skill in scenario.skills}
    figures: dict[str, Any] = {**adventurer.sheet.summary(), "skills": skills}
    if adventurer.hit_points:
        figures["hp"] = adventurer.hit_points.left
    if outcomes:
        figures["rolls"] = outcomes
    return figures


def parse_scenario(data: object, *, on_site: bool = False) -> Scenario:
    """`on_site` allows the site's own bookkeeping, which a scenario file cannot have."""
    file = _File.parse(data)
    if file.system not in SYSTEMS:
        raise Refused(Reason("input.choice", choices=", ".join(SYSTEMS)), "system")
    system = SYSTEMS[file.system]
    skills = tuple(
        _parse(system.skill, skill, "character", "skills", place, on_site=on_site)
        for place, skill in enumerate(file.character.skills)
    )
    _refuse_namesakes(skills, "skills")
    _refuse_namesakes(file.character.gear, "gear")
    adventurer = Adventurer(
        system,
        _parse(system.characteristics, file.character.model_extra, "character", on_site=on_site),
        system.house_rules.parse(file.house_rules, "house_rules"),
        Gear(
            Item(i.name, i.name, i.load, i.count, i.inside, role=i.role)
            for i in file.character.gear
        ),
        system.state(),
        find_skill={skill.name: skill for skill in skills}.get,
    )
    return Scenario(adventurer, skills, file.steps)


def parse_step(
    system: AnySystem, data: object, random: Random, *, on_site: bool = False
) -> tuple[Step, Dice]:
    if not isinstance(data, dict):
        raise Refused(Reason("input.object"))
    known = {do: step for do, step in system.step_types.items() if on_site or not step.is_site_only}
    if not isinstance(do := data.get("do"), str) or do not in known:
        raise Refused(Reason("input.choice", choices=", ".join(known)), "do")
    fields = {key: value for key, value in data.items() if key != "dice"}
    step = _parse(known[do], fields, on_site=on_site)
    if "dice" not in data:
        return step, Dice.rolled(random)
    if not isinstance(data["dice"], list):
        raise Refused(Reason("input.list"), "dice")
    return step, Dice.showing(data["dice"])


def _parse(schema: type[S], data: object, *path: str | int, on_site: bool) -> S:
    for name in () if on_site else schema.site_fields:
        if isinstance(data, dict) and name in data:
            raise Refused(Reason("input.unknown_key"), *path, name)
    parsed = schema.parse(data, *path)
    schema.check_pairs(parsed.model_fields_set, *path)
    return parsed


def _read_json(content: bytes) -> object:
    # Numbers are checked by the field that holds them, so that a fault names its own step.
    try:
        return json.loads(
            content,
            parse_float=JsonDecimal,
            parse_constant=JsonDecimal,
            parse_int=lambda text: int(text) if len(text) <= MAX_LENGTH else JsonDecimal(text),
        )
    except json.JSONDecodeError as error:
        raise Refused(Reason("file.not_json", line=error.lineno, column=error.colno)) from error
    except UnicodeDecodeError as error:
        raise Refused(Reason("file.not_utf8")) from error
    except RecursionError as error:
        raise Refused(Reason("file.too_deep")) from error


def _refuse_namesakes(named: Iterable[Skill | ItemDetails], field: str) -> None:
    for name, count in Counter(each.name for each in named).items():
        if count > 1:
            raise Refused(Reason("file.same_name", name=name), "character", field)
