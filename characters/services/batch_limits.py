"""How much one batch may write, since on SQLite every other table waits meanwhile."""

from collections.abc import Collection

from characters.services.scenes import Scene
from rules.holdings import Holdings
from rules.reasons import Reason, Refused

MOST_LEGS_WALKED = 1200  # travellers × legs
MOST_MOVES = 1800  # those legs, and 300 who first pick up their packs and end a broken night
MOST_ITEMS = 5000  # dropped or picked up, or owned by those who give and take


def check_moves(count: int) -> None:
    if count > MOST_MOVES:
        raise Refused(Reason("batch.too_many_moves", most=MOST_MOVES))


def check_items(count: int) -> None:
    if count > MOST_ITEMS:
        raise Refused(Reason("batch.too_many_items", most=MOST_ITEMS))


def check_new_belongings(count: int) -> None:
    """Of the NPCs that arrive together."""
    if count > MOST_ITEMS:
        raise Refused(Reason("npcs.too_much_at_once", most=MOST_ITEMS), "number")


def check_holders(scene: Scene, holders: Collection[int]) -> None:
    """All of their items are read again after an exchange."""
    owners = (each for each in scene.characters if each.pk in holders)
    check_items(sum(len(each.adventurer.gear.items) for each in owners))


def check_holdings(scene: Scene, after: Holdings) -> None:
    check_items(sum(len(gear.items) for gear in after.values()))
    check_holders(scene, after)
