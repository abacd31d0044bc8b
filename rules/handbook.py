"""The tables and worked examples of the rules pages, taken from the rules themselves."""

from importlib import import_module
from random import Random
from typing import Any

from rules import travel
from rules.effect import Effect
from rules.gear import Gear
from rules.reasons import Reason
from rules.scenario import parse_step
from rules.schema import Schema
from rules.system import Adventurer, AnyAdventurer, AnySystem


def handbook(system: AnySystem, house_rules: Schema) -> dict[str, Any]:
    own = import_module(f"rules.{system.key}.handbook")
    characteristics = system.characteristics.parse(own.CHARACTERISTICS)
    who = Adventurer(system, characteristics, house_rules, Gear.totalling(own.LOAD), system.state())
    march = {"do": "march", "km": 21, "ground": "path", "relief": "hills", "dice": [4, 7]}
    marched, effect = worked(who, march)
    terrain: dict[str, dict[Any, int]] = {
        "ground": travel.GROUND_PERCENT,
        "vegetation": travel.VEGETATION_PERCENT,
        "relief": travel.RELIEF_PERCENT,
    }
    return {
        "house": house_rules,
        "example": who,
        "travel": travel,
        "terrain": [
            (Reason(f"field.{kind}"), [(Reason(f"{kind}.{key}"), table[key]) for key in table])
            for kind, table in terrain.items()
        ],
        "march": effect,
        "poor_night": worked(marched, {"do": "sleep", "hours": 5, "hungry": True, "dice": [3] * 9})[
            1
        ],
        "good_night": worked(
            marched, {"do": "sleep", "hours": house_rules.dump()["good_night_hours"]}
        )[1],
        **own.tables(who),
        **{name: worked(who, *steps) for name, steps in own.EXAMPLES.items()},
    }


def worked(who: AnyAdventurer, *steps: dict[str, Any]) -> tuple[AnyAdventurer, Effect]:
    """The character after the steps, and what the last of them did."""
    for step in steps:
        who, effect = who.play(*parse_step(who.system, step, Random(0)))
    return who, effect
