"""The example party: ambushed after a day in the hills."""

from typing import Any

from django.utils.translation import gettext as _

MARCH = {"do": "march", "km": 21, "ground": "path", "relief": "hills"}
END_ROUND = {"do": "end_round"}
ATTACK, PARRY, DODGE, TWO_HANDED = (
    {"do": "act", "action": action} for action in ("attack", "parry", "dodge", "two_handed")
)


def example() -> tuple[str, dict[str, Any]]:
    """The party's name, and a scenario for each member."""
    pack = _("Backpack")
    borghild = {
        "character": {
            "fys": 16,
            "psy": 12,
            "sty": 12,
            "people": "dwarf",
            "gear": [
                {"name": _("Bearded axe"), "load": 2},
                {"name": _("Round shield"), "load": 2},
                {"name": _("Mail shirt"), "load": 3},
                {"name": pack, "load": 1},
                {"name": _("Rope"), "load": 1, "inside": pack},
                {"name": _("Rations"), "load": "1/2", "count": 4, "inside": pack},
                {"name": _("Torches"), "load": "1/4", "count": 6, "inside": pack},
            ],
            "skills": [
                {"name": _("Axe"), "value": 15},
                {"name": _("Shield"), "value": 13},
                {"name": _("Climb"), "value": 11},
            ],
        },
        "steps": [MARCH, *[ATTACK, PARRY, END_ROUND] * 3, ATTACK, PARRY],
    }
    corvin = {
        "character": {
            "fys": 13,
            "psy": 10,
            "sty": 11,
            "gear": [{"name": _("Greatsword"), "load": 4}, {"name": _("Plate armour"), "load": 19}],
            "skills": [{"name": _("Greatsword"), "value": 16}],
        },
        "steps": [MARCH, *[TWO_HANDED, PARRY, END_ROUND] * 3, TWO_HANDED, PARRY],
    }
    ilvane = {
        "character": {"fys": 11, "psy": 18, "sty": 9, "people": "elf", "bm": 0},
        "steps": [
            MARCH,
            {"do": "magic_defence", "up": True},
            *[{"do": "cast", "power": 4}, END_ROUND] * 3,
            {"do": "cast", "power": 3},
        ],
    }
    pim = {
        "character": {"fys": 14, "psy": 15, "sty": 7, "people": "hobbit"},
        "steps": [MARCH, DODGE, END_ROUND, END_ROUND, END_ROUND],
    }
    return _("The Greywater Company"), {
        "Borghild Stonewake": borghild,
        "Corvin Hale": corvin,
        "Ilvane Ashgrove": ilvane,
        "Pim Thistledown": pim,
    }
