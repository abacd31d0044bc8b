"""A list of gear as it was read, for the player to correct before it is imported."""

from dataclasses import dataclass, replace

from characters.models import Character
from rules.gear import Gear
from rules.gear_lists.rows import Row, check
from rules.sheet import Sheet


@dataclass(frozen=True, kw_only=True)
class GearListPreview:
    character: Character
    rows: list[Row]
    replacing: bool
    unread_columns: tuple[str, ...]
    faults: int
    focused_line: int | None
    sheet: Sheet | None  # with the list imported; None while any row has a fault


def preview_of(character: Character, rows: list[Row], *, replacing: bool) -> GearListPreview:
    who = character.adventurer
    checked = check(rows, Gear() if replacing else who.gear)
    faulty = [row.line for row in checked.rows if row.fault is not None]
    unread = rows[0].unread
    return GearListPreview(
        character=character,
        rows=checked.rows,
        replacing=replacing,
        unread_columns=unread,
        faults=len(faulty),
        # Scrolling to a fault would hide the warning about unread columns.
        focused_line=faulty[0] if faulty and not unread else None,
        sheet=None if checked.gear is None else replace(who, gear=checked.gear).sheet,
    )
