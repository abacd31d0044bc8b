"""Which fight or night it is. A form posts that back, so that it cannot act on another."""

import re

from characters.models import Party

NO_FIGHT = "none"


def fight_of(party: Party) -> str:
    """A fight is named after the batch that started it."""
    if party.table.fight is None:
        return NO_FIGHT
    starts = party.batches.with_undone().filter(effect_json__title__code="fight.started")
    standing = starts.exclude(undone=True).order_by("-sequence")  # type: ignore[misc]
    return str(standing.values_list("sequence", flat=True).first() or 0)


def nights_of(party: Party) -> int:
    """A count that rises when a night is broken off, and when one ends."""
    return 2 * party.table.day + bool(party.table.sleep_left)


def has_camped_since(party: Party, nights: str) -> bool:
    """`nights` is an earlier `nights_of`, as a form posts it."""
    return bool(re.fullmatch("[0-9]{1,9}", nights)) and int(nights) < nights_of(party)
