"""The party as its players see it. A row holds only what every player may know."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from characters import access
from characters.models import Character, Party, User
from characters.pages.screens import Screen
from characters.pages.standing import conditions_of, down_as
from rules.wording import say
from rules.wounds import HitPoints


@dataclass(frozen=True)
class RosterRow:
    name: str
    url: str  # of the reader's own sheet, and otherwise empty
    note: str
    penalty: int
    severity: str
    hit_points: HitPoints | None = None


@dataclass(frozen=True)
class Roster:
    screen: Screen
    party: Party
    round: int | None
    rows: list[RosterRow]


def screen_of(party: Party) -> Screen:
    return Screen("roster", party.pk, party.roster_version, "roster")


def roster_of(party: Party, reader: User) -> Roster:
    characters = sorted(access.seen_by_players(party), key=lambda character: character.npc)
    # A fight among hidden NPCs alone is a secret.
    fight = next(filter(None, (character.fight for character in characters)), None)
    rows = [_row(character, reader) for character in characters]
    return Roster(screen_of(party), party, fight.round if fight else None, rows)


def _row(character: Character, reader: User) -> RosterRow:
    sheet = character.sheet
    down = _("Down") if character.npc else down_as(character)
    marks = [(down, character.is_down), (_("Absent"), character.absent)]
    marked = [word for word, applies in marks if applies]
    if character.npc:
        return RosterRow(character.name, "", " · ".join([*marked, _("NPC")]), sheet.penalty, "")
    url = character.get_absolute_url() if character.owner_id == reader.pk else ""
    amount = f"{say(sheet.amount)}, {_('exhausted')}" if sheet.exhausted else say(sheet.amount)
    note = " · ".join([*marked, *conditions_of(character), amount])
    hit_points = character.adventurer.hit_points
    return RosterRow(character.name, url, note, sheet.penalty, sheet.severity, hit_points)
