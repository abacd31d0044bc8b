"""Which fight or night it is. A form posts that back, so that it cannot act on another."""

from characters.models import Party

NO_FIGHT = "none"


def fight_of(party: Party) -> str:
    """A fight is named after the batch that started it."""
    if party.table.fight is None:
        return NO_FIGHT
    starts = party.batches.with_undone().filter(effect_json__title__code="fight.started")
    standing = starts.exclude(undone=True).order_by("-sequence")  # type: ignore[misc]
    return str(standing.values_list("sequence", flat=True).first() or 0)


def night_of(party: Party) -> str:
    """It changes when a night is broken off, and when one ends."""
    table = party.table
    woken_at = table.night.woken_at if table.night else int(table.is_night_broken)
    return f"{table.day}.{woken_at}"
