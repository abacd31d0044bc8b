"""A list of gear as it was read, for the player to correct before it is imported."""

from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from django.utils.translation import gettext as _

from characters.forms.gear_list import UNDECIDED, DraftList, Source, state_of
from characters.models import Character
from characters.services.gear import kept_by_import, lumps_in
from rules.gear import total_load
from rules.gear_lists import ENCODINGS, Reading
from rules.gear_lists.headers import MEANINGS
from rules.gear_lists.rows import TOTAL, Checked, Row, check, item_key_at, read_count, read_load
from rules.reasons import Reason, Refused
from rules.sheet import Sheet
from rules.wording import words

Choices = list[tuple[str, str]]
_ENCODING_NAMES = {"mac-roman": "Mac Roman (Excel, Mac)", "cp850": "MS-DOS (850)"}


@dataclass(frozen=True)
class ShownRow:
    row: Row
    fault: Reason | None
    remarks: tuple[Reason, ...]

    @property
    def state(self) -> str:
        return state_of(self.row)

    @property
    def states(self) -> Choices:
        rare = {UNDECIDED: _("Choose"), "both": _("Dropped, and at home")}
        usual = {"carried": _("Carried"), "dropped": _("Dropped"), "at_home": _("Left at home")}
        return [*(each for each in rare.items() if each[0] == self.state), *usual.items()]


@dataclass(frozen=True)
class GearListPreview:
    character: Character
    draft: DraftList

    # How it is read

    @property
    def source(self) -> Source | None:
        return self.draft.source

    @property
    def reading(self) -> Reading:
        return self.source.reading if self.source else Reading([], [])

    @property
    def encodings(self) -> Choices:
        """None where the choice could make no difference."""
        if not self.source or not self.source.is_file or self.source.content.isascii():
            return []
        names = ((each, _ENCODING_NAMES.get(each, each.upper())) for each in ENCODINGS)
        return [("", _("Unicode, or else Windows")), *names]

    @property
    def meanings(self) -> Choices:
        return [("", _("Not read")), *((each, words(f"list.column.{each}")) for each in MEANINGS)]

    @property
    def question(self) -> str:
        """What to ask about the columns, if anything."""
        reading = self.reading
        if reading.question and reading.question.code == "list.weight_column":
            return _(
                "Is “%(head)s” the load? If it is in %(unit)s, and not kg or lb, choose it below."
            ) % {"head": reading.question.values["head"], "unit": self.unit}
        is_unread = not reading.has_header and any(map(_lacks_load, reading.rows))
        if reading.columns and (reading.question or (is_unread and not self._is_assigned)):
            return _("Choose which column holds the name, and which the load.")
        return ""

    @property
    def refusal(self) -> Reason | None:
        """Why there are no rows, unless `question` says it better."""
        cause = self.reading.question
        asked = ("list.weight_column", "list.no_load_column", "list.no_name_column")
        return cause if cause and cause.code not in asked else None

    @property
    def unread_columns(self) -> list[str]:
        return list(dict.fromkeys(head for row in self._one_row_a_section for head in row.unread))

    @property
    def shows_columns(self) -> bool:
        return bool(self.question or self.reading.unknown_columns or self._is_assigned)

    @property
    def _is_assigned(self) -> bool:
        return bool(self.source and self.source.meanings)

    @property
    def _one_row_a_section(self) -> list[Row]:
        return list({row.section: row for row in self.reading.rows}.values())

    # The rows

    @cached_property
    def rows(self) -> list[ShownRow]:
        return [
            ShownRow(row, None if row.left_out else row.fault, self._remarks(place, row))
            for place, row in enumerate(self._checked.rows)
        ]

    @property
    def faults(self) -> int:
        return sum(shown.fault is not None for shown in self.rows)

    @property
    def to_check(self) -> int:
        """How many rows have remarks. On a long list, they may be far out of sight."""
        return sum(bool(row.remarks) for row in self.draft.rows)

    @cached_property
    def focused_line(self) -> int | None:
        """Scrolling to a fault would hide what is said about the columns."""
        if self.shows_columns or self.unread_columns:
            return None
        return next((shown.row.line for shown in self.rows if shown.fault), None)

    @cached_property
    def roles(self) -> Choices:
        """None for a list that gives no item a role."""
        if not any(row.role for row in [*self.reading.rows, *self.draft.rows]):
            return []
        return [("", "–"), *((role, words(f"role.{role}")) for role in ("pack", "armour"))]

    @property
    def offers_loose(self) -> bool:
        return any(row.inside for row in self.draft.rows)

    @property
    def is_loose(self) -> bool:
        return any(row.may_be_loose for row in self.draft.rows)

    def _remarks(self, place: int, row: Row) -> tuple[Reason, ...]:
        if row.left_out:
            is_total = not row.remarks and (not row.name or TOTAL.fullmatch(row.name))
            return (Reason("list.is_total"),) if is_total else row.remarks
        gear = self._checked.gear
        inside = gear and gear.items[item_key_at(place)].inside
        if gear and inside and not gear.packed[inside].carried:
            return (*row.remarks, Reason("list.put_aside", name=gear.items[inside].name))
        return row.remarks

    # What it leads to

    @property
    def unit(self) -> str:
        return words(f"{self.character.system.key}.load_unit")

    @cached_property
    def unlisted_load(self) -> Fraction | None:
        """Of the lump that stands in for gear that has not been listed, if there is one."""
        lumps = [each.item for each in lumps_in(self.character.adventurer.gear)]
        return total_load((item.load, item.count) for item in lumps) if lumps else None

    @cached_property
    def replacing_unlisted(self) -> bool:
        """It is plainly meant if the lump is all there is, and the list is about as heavy."""
        if self.draft.replacing_unlisted is not None or self.unlisted_load is None:
            return bool(self.draft.replacing_unlisted)
        gear, loads = self.character.adventurer.gear, []
        for row in self.draft.rows:
            with suppress(Refused):
                loads += [] if row.left_out else [(read_load(row.load), read_count(row.count))]
        is_all = len(lumps_in(gear)) == len(gear.items)
        return is_all and len(loads) > 1 and total_load(loads) * 2 >= self.unlisted_load

    @property
    def is_empty(self) -> bool:
        return all(row.left_out for row in self.draft.rows)

    @cached_property
    def sheet(self) -> Sheet | None:
        """With the list imported. None while there is nothing to import, or a row has a fault."""
        gear = self._checked.gear
        if gear is None or self.is_empty:
            return None
        return replace(self.character.adventurer, gear=gear).sheet

    @property
    def past_ceiling(self) -> Reason | None:
        """Why the list is too heavy to import, if it is."""
        who, gear = self.character.adventurer, self._checked.gear
        if gear is None:
            return None
        try:
            who.check_growth_to(replace(who, gear=gear))
        except Refused as refusal:
            return refusal.reason
        return None

    @cached_property
    def _checked(self) -> Checked:
        kept = kept_by_import(
            self.character.adventurer.gear,
            replacing=self.draft.replacing,
            replacing_unlisted=self.replacing_unlisted,
        )
        return check(self.draft.rows, kept)


def _lacks_load(row: Row) -> bool:
    return not row.load and not row.left_out
