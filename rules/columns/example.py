"""The example party: it has beaten off an ambush in the hills, and more orcs are on their way."""

from typing import Any

from django.utils.translation import gettext as _

from rules.examples import BREATHER, END_ROUND, Json, blow, foe, roll

MARCH = {"do": "march", "km": 21, "ground": "path", "relief": "hills"}
ATTACK, PARRY, DODGE, TWO_HANDED = (
    {"do": "act", "action": action} for action in ("attack", "parry", "dodge", "two_handed")
)


def example() -> tuple[str, dict[str, Any]]:
    """The party's name, and a scenario for each member. An NPC's has `group` or `travels_as`."""
    return _("The Greywater Company"), {
        "Borghild Stonewake": _borghild(),
        "Corvin Hale": _corvin(),
        "Ilvane Ashgrove": _ilvane(),
        "Pim Thistledown": _pim(),
        _("Bessie the mule"): _mule(),
        **_orcs(),
    }


def _borghild() -> Json:
    pack = _("Backpack")
    axe = {"name": _("Axe"), "value": 15, "action": "attack", "note": _("1D8+1")}
    listen = {"name": _("Listen"), "value": 9}
    scores = {"fys": 16, "psy": 12, "sty": 12, "people": "dwarf", "hp": 15, "armour_points": 4}
    return {
        "character": {
            **scores,
            "gear": [
                {"name": _("Bearded axe"), "load": 2},
                {"name": _("Round shield"), "load": 2},
                {"name": _("Mail shirt"), "load": 3, "role": "armour"},
                {"name": pack, "load": 1, "role": "pack"},
                {"name": _("Rope"), "load": 1, "inside": pack},
                {"name": _("Rations"), "load": "1/2", "count": 4, "inside": pack},
                {"name": _("Torches"), "load": "1/4", "count": 6, "inside": pack},
            ],
            "skills": [
                axe,
                {"name": _("Shield"), "value": 13, "action": "parry"},
                {"name": _("Dodge"), "value": 8, "action": "dodge"},
                {"name": _("Climb"), "value": 11},
                listen,
            ],
        },
        "steps": [
            MARCH,
            *[roll(axe), PARRY, END_ROUND] * 3,
            blow(17, armour=4),
            {"do": "condition", "text": _("left leg 5")},
            BREATHER,
            {"do": "heal", "points": 8},
            roll(listen),
        ],
    }


def _corvin() -> Json:
    sword = {"name": _("Greatsword"), "value": 16, "action": "two_handed", "note": _("2D8")}
    scores = {"fys": 13, "psy": 10, "sty": 11, "hp": 14, "armour_points": 6}
    return {
        "character": {
            **scores,
            "gear": [
                {"name": _("Greatsword"), "load": 4},
                {"name": _("Plate armour"), "load": 19, "role": "armour"},
            ],
            "skills": [sword, {"name": _("Listen"), "value": 7}],
        },
        "steps": [
            MARCH,
            *[roll(sword), PARRY, END_ROUND] * 3,
            blow(17, armour=6),
            BREATHER,
            {"do": "heal", "points": 9},
        ],
    }


def _ilvane() -> Json:
    fire = {"name": _("Fire bolt"), "value": 14, "action": "spell", "note": _("1D6")}
    scores = {"fys": 11, "psy": 18, "sty": 9, "people": "elf", "bm": 0, "hp": 10}
    return {
        "character": {
            **scores,
            "skills": [fire, {"name": _("Listen"), "value": 15}],
        },
        "steps": [
            MARCH,
            {"do": "magic_defence", "up": True},
            *[roll(fire, power=4), END_ROUND] * 3,
            BREATHER,
        ],
    }


def _pim() -> Json:
    dodge = {"name": _("Dodge"), "value": 16, "action": "dodge"}
    scores = {"fys": 14, "psy": 15, "sty": 7, "people": "hobbit", "hp": 9}
    return {
        "character": {
            **scores,
            "skills": [
                {"name": _("Sling"), "value": 14, "action": "attack", "note": _("1D6")},
                dodge,
            ],
        },
        "steps": [MARCH, roll(dodge), END_ROUND, END_ROUND, END_ROUND, BREATHER],
    }


def _mule() -> Json:
    bags = _("Saddlebags")
    scores = {"fys": 20, "psy": 10, "sty": 30, "people": "other", "hp": 22}
    character = {
        **scores,
        "gear": [
            {"name": _("Tent"), "load": 6},
            {"name": bags, "load": 2, "role": "pack"},
            {"name": _("Rations"), "load": "1/2", "count": 16, "inside": bags},
            {"name": _("Oats"), "load": 6, "inside": bags},
        ],
    }
    return {"travels_as": "beast", "character": character, "steps": [MARCH]}


def _orcs() -> dict[str, Json]:
    def orc(sty: int, hp: int, armour: int, scimitar: int) -> Json:
        scores = {
            "fys": 13,
            "psy": 9,
            "sty": sty,
            "people": "orc",
            "hp": hp,
            "armour_points": armour,
        }
        character = {
            **scores,
            "gear": [
                {"name": _("Scimitar"), "load": 2},
                {"name": _("Silver pennies"), "load": "1/100", "count": 25},
            ],
            "skills": [
                {"name": _("Scimitar"), "value": scimitar, "action": "attack", "note": _("1D8+1")},
                {"name": _("Shield"), "value": 9, "action": "parry"},
            ],
        }
        stat_block = _(
            "Orc\nSTY {sty}, FYS 13, PSY 9\nKP {hp}, armour {armour}\n"
            "Skills: Scimitar {scimitar} (1D8+1), Shield 9\n\n"
            "Sees in the dark. Flees when the chief falls."
        ).format(sty=sty, hp=hp, armour=armour, scimitar=scimitar)
        return foe(_("Orc"), character, stat_block)

    warriors = {f"{_('Orc')} {n}": orc(sty=14, hp=13, armour=2, scimitar=11) for n in (1, 2, 3)}
    return {_("Orc chief"): orc(sty=17, hp=17, armour=4, scimitar=14), **warriors}
