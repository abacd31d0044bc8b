"""RuneQuest's own part of its page."""

from fractions import Fraction
from typing import Any

from rules.reasons import Reason
from rules.runequest import encumbrance, rolls, sheet
from rules.runequest.character import RuneQuester
from rules.runequest.play import RECOVERY_DIE, REST_DIE, ROUNDS_PER_TICK
from rules.system import HandbookPart

CHARACTERISTICS = {"str": 12, "con": 14, "siz": 13}
LOAD = Fraction(29)
CHANCE = 66
EXAMPLES: dict[str, list[dict[str, Any]]] = {
    "fight": [{"do": "stance", "stance": "strenuous"}, {"do": "end_round", "count": 20}],
    "rest": [{"do": "march", "km": 48, "dice": [6, 8]}, {"do": "rest", "hours": 4, "dice": [5, 3]}],
}


def tables(who: RuneQuester) -> dict[str, Any]:
    hampered = sheet.POINTS_PER_ENC_STEP.items()
    return {
        "encumbrance": encumbrance,
        "rounds_to_tire": ROUNDS_PER_TICK,
        "rest_die": REST_DIE,
        "recovery_die": RECOVERY_DIE,
        "divine": sheet.DIVINE_MAGIC,
        "hampered": [
            (Reason(f"kind.{kind}"), who.sheet.penalty_reason(-points)) for kind, points in hampered
        ],
        "climbing": Reason("kind.climb"),
        "chance": CHANCE,
        "faces": rolls.faces_needed(CHANCE),
    }


HANDBOOK = HandbookPart(CHARACTERISTICS, LOAD, EXAMPLES, tables)
