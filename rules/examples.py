"""What the systems' example parties are written with."""

from typing import Any

Json = dict[str, Any]

END_ROUND = {"do": "end_round"}
BREATHER = {"do": "breather"}


def roll(skill: Json, **fields: object) -> Json:
    """A press of the skill's button, with the site's dice."""
    note = {"note": skill["note"], "rolls_note": True} if "note" in skill else {}
    return {"do": "roll", "skill": skill["name"], **note, **fields}


def blow(damage: int, armour: int) -> Json:
    return {"do": "hurt", "points": damage - armour, "armour": armour}


def foe(group: str, character: Json, stat_block: str) -> Json:
    """An NPC who has yet to do anything."""
    return {"group": group, "character": character, "stat_block": stat_block, "steps": []}
