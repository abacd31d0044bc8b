"""The columns rules' own part of their page."""

from fractions import Fraction
from typing import Any

from rules.columns import rolls
from rules.columns.character import ColumnsAdventurer
from rules.columns.grid import FYS_PER_COLUMN, PSY_PER_COLUMN
from rules.columns.play import MAGIC_DEFENCE_PRICE
from rules.reasons import Reason
from rules.system import HandbookPart

CHARACTERISTICS = {"fys": 15, "psy": 12, "sty": 12}
LOAD = Fraction(10)
SKILL, CHANCE = 14, 13
EXAMPLES: dict[str, list[dict[str, Any]]] = {
    "fight": [{"do": "routine", "actions": ["attack", "parry"]}, {"do": "end_round", "count": 9}],
}


def tables(who: ColumnsAdventurer) -> dict[str, Any]:
    return {
        "peoples": [
            (Reason(f"people.{people}"), fys, PSY_PER_COLUMN)
            for people, fys in FYS_PER_COLUMN.items()
        ],
        "prices": [(Reason(f"action.{action}"), price) for action, price in who.house_rules.prices],
        "magic_defence": MAGIC_DEFENCE_PRICE,
        "skill": SKILL,
        "chance": CHANCE,
        "faces": rolls.faces_needed(CHANCE, SKILL),
    }


HANDBOOK = HandbookPart(CHARACTERISTICS, LOAD, EXAMPLES, tables)
