"""The printouts. Each fits one A4 page, so a long list is cut short."""

from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from characters import access
from characters.models import Character, Party
from characters.site_names import in_readers_language
from rules.gear import Packed
from rules.sheet import Sheet
from rules.wording import say_number

LINES = 18  # of skills, and of gear
MOST_MEMBERS = 20


@dataclass(frozen=True)
class Line:
    name: str = ""
    note: str = ""
    figure: str = ""


@dataclass(frozen=True)
class RuledList:
    lines: list[Line]  # with empty ones at the end, for a pencil
    left_out: int


@dataclass(frozen=True)
class SheetPrintout:
    character: Character
    blank: bool  # leaves out all that fatigue changes
    sheet: Sheet
    skills: RuledList
    gear: RuledList


@dataclass(frozen=True)
class Member:
    name: str
    player: str
    sheet: Sheet


@dataclass(frozen=True)
class PartyPrintout:
    party: Party
    members: list[Member]
    left_out: int
    kinds_of_fatigue: list[str]


def of_character(character: Character, *, blank: bool) -> SheetPrintout:
    who = character.adventurer
    if blank:
        who = replace(who, state=who.system.state())
    skills = [
        Line(
            skill.name,
            _("%(value)s before fatigue") % {"value": skill.value},
            "" if blank else str(who.sheet.skill(skill).value),
        )
        for skill in (row.for_rules() for row in character.skills.all())
    ]
    gear = [_gear_line(packed) for packed in who.gear.packed.values()]
    return SheetPrintout(character, blank, who.sheet, _ruled(skills), _ruled(gear))


def of_party(party: Party) -> PartyPrintout:
    """A printout gets passed round the table, so it holds no hidden NPC."""
    members = [
        Member(character.name, _player(character), character.sheet)
        for character in access.seen_by_players(party)
    ]
    kinds = list(members[0].sheet.fatigue) if members else []
    return PartyPrintout(party, members[:MOST_MEMBERS], len(members[MOST_MEMBERS:]), kinds)


def _gear_line(packed: Packed) -> Line:
    item, notes = packed.item, []
    if not packed.carried:
        notes.append(_("dropped"))
    if item.count != 1:
        notes.append(f"{item.count} × {say_number(item.load)}")
    name = in_readers_language(item.name)
    return Line(f"– {name}" if item.inside else name, " ".join(notes), say_number(packed.own_load))


def _ruled(lines: list[Line]) -> RuledList:
    return RuledList([*lines, *[Line()] * LINES][:LINES], left_out=len(lines[LINES:]))


def _player(character: Character) -> str:
    return _("NPC") if character.npc else in_readers_language(str(character.owner or ""))
