"""The printouts. Each fits one A4 page, so a long list is cut short."""

from dataclasses import dataclass, replace

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from characters import access
from characters.models import Character, Party
from characters.pages.calendar import day_and_place
from characters.pages.loot import PileSummary, summary_of
from characters.pages.packs import what_is_off
from characters.pages.standing import down_as
from characters.site_names import in_readers_language
from rules.gear import Packed
from rules.reasons import Reason
from rules.sheet import Sheet
from rules.system import AnyAdventurer
from rules.wording import say, say_number
from rules.wounds import HitPoints

LINES = 18  # of skills, and of gear
CONDITIONS_WIDTH = 70  # characters to a line, with a margin for wide letters
MOST_MEMBERS = 20
MOST_LOOT = 12


@dataclass(frozen=True)
class Line:
    name: str = ""
    note: str = ""
    figure: str = ""
    detail: str = ""  # follows the name, and is the first to be cut


@dataclass(frozen=True)
class RuledList:
    lines: list[Line]  # with empty ones at the end, for a pencil
    left_out: int


@dataclass(frozen=True)
class SheetPrintout:
    character: Character
    blank: bool  # leaves out all that play changes
    sheet: Sheet
    hit_points: HitPoints | None
    armour_points: int
    conditions: str  # starting with being exhausted or down
    skills: RuledList
    gear: RuledList


@dataclass(frozen=True)
class Member:
    name: str
    number: str  # what tells an NPC from the others of its group, so it is never cut
    player: str
    sheet: Sheet
    off: str  # such as "Pack off"


@dataclass(frozen=True)
class PartyPrintout:
    party: Party
    members: list[Member]
    left_out: int
    kinds_of_fatigue: list[str]

    @property
    def day_and_place(self) -> str:
        return day_and_place(self.party)

    @property
    def pile(self) -> PileSummary | None:
        return summary_of(self.party.pile, MOST_LOOT)


def of_character(character: Character, *, blank: bool) -> SheetPrintout:
    who = character.adventurer
    if blank:
        who = replace(who, state=who.system.state())
    skills = [
        Line(
            skill.name,
            _("%(value)s before fatigue") % {"value": skill.value},
            "" if blank else str(who.sheet.skill(skill).value),
            detail=skill.note or "",
        )
        for skill in character.skill_details.values()
    ]
    at_hand = {packed.item.key for packed in who.gear.at_hand}
    gear = [
        _gear_line(each, is_at_home=key not in at_hand) for key, each in who.gear.packed.items()
    ]
    conditions = "" if blank else " · ".join(_conditions(who, down=character.is_down))
    room = LINES - len(conditions) // CONDITIONS_WIDTH  # the page has one line to spare
    return SheetPrintout(
        character,
        blank,
        who.sheet,
        who.hit_points,
        who.written_armour_points,
        conditions,
        _ruled(skills, room),
        _ruled(gear, room),
    )


def of_party(party: Party) -> PartyPrintout:
    """A printout gets passed round the table, so it holds no hidden NPC, and no hit points."""
    members = [_member(character) for character in access.seen_by_players(party)]
    kinds = list(members[0].sheet.fatigue) if members else []
    return PartyPrintout(party, members[:MOST_MEMBERS], len(members[MOST_MEMBERS:]), kinds)


def _conditions(who: AnyAdventurer, *, down: bool) -> list[str]:
    found = [str(capfirst(_("exhausted")))] if who.sheet.exhausted else []
    if down:
        found.append(down_as(who.state))
    return found + [say(condition.label) for condition in who.state.conditions]


def _member(character: Character) -> Member:
    off = "" if character.is_foe else ", ".join(what_is_off(character.adventurer))
    return Member(*character.name_and_number, _player(character), character.sheet, off)


def _gear_line(packed: Packed, *, is_at_home: bool) -> Line:
    item, notes = packed.item, []
    if item.role:
        notes.append(say(Reason(f"role.{item.role}")))
    if not packed.carried:
        notes.append(_("at home") if is_at_home else _("dropped"))
    if item.count != 1:
        notes.append(f"{item.count} × {say_number(item.load)}")
    name = in_readers_language(item.name)
    return Line(f"– {name}" if item.inside else name, ", ".join(notes), say_number(packed.own_load))


def _ruled(lines: list[Line], room: int) -> RuledList:
    return RuledList([*lines, *[Line()] * room][:room], left_out=len(lines[room:]))


def _player(character: Character) -> str:
    if character.is_companion:
        return character.get_travels_as_display()
    return _("NPC") if character.npc else in_readers_language(str(character.owner or ""))
