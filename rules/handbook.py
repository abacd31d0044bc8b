"""The tables and worked examples of the rules pages, taken from the rules themselves."""

from dataclasses import replace
from random import Random
from typing import Any, NamedTuple

from rules import travel
from rules.effect import Effect
from rules.gear import Gear
from rules.house_rules import departures
from rules.reasons import Reason
from rules.scenario import parse_step
from rules.schema import Schema
from rules.system import Adventurer, AnyAdventurer, AnySystem, HandbookPart
from rules.wounds import through_armour


class Worked(NamedTuple):
    after: AnyAdventurer
    effect: Effect  # of the last step


def handbook(system: AnySystem, house_rules: Schema) -> dict[str, Any]:
    own, who = _part_of(system), example_character(system, house_rules)
    march = {"do": "march", "km": 21, "ground": "path", "relief": "hills", "dice": [4, 7]}
    marched, effect = worked(who, march)
    poor_night = {"do": "sleep", "hours": 5, "hungry": True, "dice": [3] * 9}
    good_night = {"do": "sleep", "hours": system.good_night_hours(house_rules)}
    terrain: dict[str, dict[Any, int]] = {
        "ground": travel.GROUND_PERCENT,
        "vegetation": travel.VEGETATION_PERCENT,
        "relief": travel.RELIEF_PERCENT,
    }
    return {
        "house": house_rules,
        "changed": departures(house_rules),
        "example": who,
        "travel": travel,
        "terrain": [
            (Reason(f"field.{kind}"), [(Reason(f"{kind}.{key}"), table[key]) for key in table])
            for kind, table in terrain.items()
        ],
        "march": effect,
        "marching_tires": effect.long > 0,
        "blow": through_armour(7, 4),
        "poor_night": worked(marched, poor_night).effect,
        "good_night": worked(marched, good_night).effect,
        **own.tables(who),
        **{name: worked(who, *steps) for name, steps in own.examples.items()},
    }


def example_character(system: AnySystem, house_rules: Schema) -> AnyAdventurer:
    own = _part_of(system)
    characteristics = system.characteristics.parse(own.characteristics)
    return Adventurer(
        system, characteristics, house_rules, Gear.totalling(own.load), system.state()
    )


def worked(who: AnyAdventurer, *steps: dict[str, Any]) -> Worked:
    """The character after the steps, and what the last of them did."""
    for step in steps:
        who, effect = who.play(*parse_step(who.system, step, Random(0)))
    # The examples hold dice for every house rule, and a reader has typed none.
    return Worked(who, replace(effect, why=tuple(e for e in effect.why if e not in effect.remarks)))


def _part_of(system: AnySystem) -> HandbookPart:
    if system.handbook is None:
        raise LookupError(f"The system {system.key} has no handbook.")
    return system.handbook
