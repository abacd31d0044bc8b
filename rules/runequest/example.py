"""The example party: a long fight at the end of a long road."""

from typing import Any

from django.utils.translation import gettext as _

MARCH = {"do": "march", "km": 42}
FIGHT = [MARCH, {"do": "stance", "stance": "strenuous"}, {"do": "end_round", "count": 23}]
END_ROUND = {"do": "end_round"}


def example() -> tuple[str, dict[str, Any]]:
    """The party's name, and a scenario for each member."""
    pack = _("Backpack")
    tavrin = {
        "character": {
            "str": 12,
            "con": 14,
            "siz": 13,
            "gear": [
                {"name": _("Spear"), "load": 2},
                {"name": _("Round shield"), "load": 4},
                {"name": _("Mail shirt"), "load": 14},
                {"name": pack, "load": 1},
                {"name": _("Rope"), "load": 3, "inside": pack},
                {"name": _("Rations"), "load": "1/2", "count": 10, "inside": pack},
            ],
            "skills": [
                {"name": _("Spear"), "value": 78},
                {"name": _("Shield"), "value": 65},
                {"name": _("Spirit magic"), "value": 60, "kind": "magic"},
                {"name": _("Dodge"), "value": 70, "kind": "dodge"},
            ],
        },
        "steps": [*FIGHT, END_ROUND],
    }
    oska = {
        "character": {
            "str": 17,
            "con": 15,
            "siz": 22,
            "gear": [{"name": _("Greatsword"), "load": 4}, {"name": _("Plate armour"), "load": 36}],
        },
        "steps": [*FIGHT, {"do": "stance", "stance": "sprint"}, END_ROUND],
    }
    yanna = {
        "character": {
            "str": 9,
            "con": 13,
            "siz": 10,
            "gear": [{"name": pack, "load": 5}],
            "skills": [{"name": _("Divine magic"), "value": 95, "kind": "divine"}],
        },
        "steps": [MARCH, {"do": "end_round", "count": 24}],
    }
    return _("The Salt Road Wardens"), {
        "Tavrin Reedwalker": tavrin,
        "Oska the Ox": oska,
        "Yanna Dawnsinger": yanna,
    }
