"""The foes who can be looted."""

from collections.abc import Sequence
from typing import Any

from django.db.models import F

from characters.models import Character, Item, Party
from characters.models.table import Table
from rules import loot

MOST_ACTIONS_SINCE = 20  # a fight that is further back than this is not the one just fought
MOVING_ON = ("step.march", "step.ride", "march.", "journey.", "camp.broken_for")  # titles' codes


def has_fallen(character: Character) -> bool:
    """Whoever has fled is down too, but has taken their gear along."""
    if not character.is_foe:
        return False
    state = character.state
    return bool(state.down if character.archived else character.is_down) and state.cause != "fled"


def with_spoils(fallen: Sequence[Character]) -> list[Character]:
    """Those who have anything to take. It makes one query, and none for no one."""
    if not fallen:
        return []
    gear = Item.objects.filter(character__in=[each.pk for each in fallen]).gear_by_character()
    return [each for each in fallen if loot.spoils_of(gear[each.pk]).items]


def nearby(party: Party, fallen: Sequence[Character]) -> list[Character]:
    """Those on the board, and those put away from a fight that the party has not moved on from."""
    just_fought = _last_fighters(party) if any(each.archived for each in fallen) else ()
    return [each for each in fallen if not each.archived or each.pk in just_fought]


def _last_fighters(party: Party) -> tuple[int, ...]:
    batches: Any = party.batches.with_undone()
    standing = batches.filter(undone=False, undo_target=F("sequence")).order_by("-sequence")
    for effect, stored in standing.values_list("effect_json", "table_json")[:MOST_ACTIONS_SINCE]:
        table = Table.parse(stored)
        if table.day != party.table.day or effect["title"]["code"].startswith(MOVING_ON):
            break
        if table.fight:
            return table.fight.fighters
    return ()
