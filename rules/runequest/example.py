"""The example party: it has won a long fight on a long road, and more bandits lie in wait."""

from typing import Any

from django.utils.translation import gettext as _

from rules.examples import BREATHER, END_ROUND, Json, blow, foe, roll

MARCH = {"do": "march", "km": 42}
FIGHT = [MARCH, {"do": "stance", "stance": "strenuous"}, {"do": "end_round", "count": 23}]


def example() -> tuple[str, dict[str, Any]]:
    """The party's name, and a scenario for each member. An NPC's has `group` or `travels_as`."""
    return _("The Salt Road Wardens"), {
        "Tavrin Reedwalker": _tavrin(),
        _("Oska the Ox"): _oska(),
        "Yanna Dawnsinger": _yanna(),
        _("Burr the donkey"): _donkey(),
        **_bandits(),
    }


def _tavrin() -> Json:
    pack, spear = _("Backpack"), {"name": _("Spear"), "value": 78, "note": _("1D8+1")}
    listen = {"name": _("Listen"), "value": 55}
    scores = {"str": 12, "con": 14, "siz": 13, "hp": 14, "armour_points": 5}
    return {
        "character": {
            **scores,
            "gear": [
                {"name": _("Spear"), "load": 2},
                {"name": _("Round shield"), "load": 4},
                {"name": _("Mail shirt"), "load": 14, "role": "armour"},
                {"name": pack, "load": 1, "role": "pack"},
                {"name": _("Rope"), "load": 3, "inside": pack},
                {"name": _("Rations"), "load": "1/2", "count": 10, "inside": pack},
            ],
            "skills": [
                spear,
                {"name": _("Shield"), "value": 65},
                {"name": _("Spirit magic"), "value": 60, "kind": "magic"},
                {"name": _("Dodge"), "value": 70, "kind": "dodge"},
                listen,
            ],
        },
        "steps": [
            *FIGHT,
            blow(10, armour=5),
            {"do": "condition", "text": _("left leg 5")},
            roll(spear),
            END_ROUND,
            BREATHER,
            roll(listen),
        ],
    }


def _oska() -> Json:
    sword = {"name": _("Greatsword"), "value": 85, "note": _("2D8")}
    scores = {"str": 17, "con": 15, "siz": 22, "hp": 19, "armour_points": 8}
    return {
        "character": {
            **scores,
            "gear": [
                {"name": _("Greatsword"), "load": 4},
                {"name": _("Plate armour"), "load": 36, "role": "armour"},
            ],
            "skills": [sword, {"name": _("Listen"), "value": 40}],
        },
        "steps": [
            *FIGHT,
            blow(15, armour=8),
            roll(sword),
            {"do": "stance", "stance": "sprint"},
            END_ROUND,
            BREATHER,
            {"do": "heal", "points": 4},
        ],
    }


def _yanna() -> Json:
    scores = {"str": 9, "con": 13, "siz": 10, "hp": 12}
    return {
        "character": {
            **scores,
            "gear": [{"name": _("Backpack"), "load": 5, "role": "pack"}],
            "skills": [
                {"name": _("Divine magic"), "value": 95, "kind": "divine"},
                {"name": _("Sling"), "value": 55, "note": _("1D6")},
            ],
        },
        "steps": [MARCH, {"do": "end_round", "count": 24}, BREATHER],
    }


def _donkey() -> Json:
    bags = _("Saddlebags")
    scores = {"str": 36, "con": 26, "siz": 22, "hp": 24}
    character = {
        **scores,
        "gear": [
            {"name": _("Tent"), "load": 10},
            {"name": bags, "load": 3, "role": "pack"},
            {"name": _("Rations"), "load": "1/2", "count": 20, "inside": bags},
            {"name": _("Oats"), "load": 8, "inside": bags},
        ],
    }
    return {"travels_as": "beast", "character": character, "steps": [MARCH]}


def _bandits() -> dict[str, Json]:
    def bandit(strength: int, hp: int, armour: int, spear: int) -> Json:
        scores = {"str": strength, "con": 12, "siz": 14, "hp": hp, "armour_points": armour}
        character = {
            **scores,
            "gear": [
                {"name": _("Spear"), "load": 2},
                {"name": _("Backpack"), "load": 10, "role": "pack"},
            ],
            "skills": [
                {"name": _("Spear"), "value": spear, "note": _("1D8+1")},
                {"name": _("Dodge"), "value": 40, "kind": "dodge"},
            ],
        }
        stat_block = _(
            "Bandit\nSTR {strength} CON 12 SIZ 14\nHP {hp}, armour {armour}, ENC 12\n"
            "Spear {spear} (1D8+1), Dodge 40\n\n"
            "Knows every ford. Surrenders when the chief falls."
        ).format(strength=strength, hp=hp, armour=armour, spear=spear)
        return foe(_("Bandit"), character, stat_block)

    band = {f"{_('Bandit')} {n}": bandit(strength=13, hp=13, armour=2, spear=45) for n in (1, 2, 3)}
    return {_("Bandit chief"): bandit(strength=16, hp=15, armour=4, spear=70), **band}
