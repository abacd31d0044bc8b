"""The party as its players see it. A row holds only what every player may know."""

from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext as _

from characters import access
from characters.models import Character, Party, User
from characters.pages.calendar import day_and_place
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
    gear_url: str = ""  # only a companion's


@dataclass(frozen=True)
class RosterPart:
    title: str  # empty if it needs none
    rows: list[RosterRow]


@dataclass(frozen=True)
class Roster:
    screen: Screen
    party: Party
    day_and_place: str
    round: int | None
    parts: list[RosterPart]

    @property
    def gear_url(self) -> str:
        return _gear_url(self.party.pk)


def screen_of(party: Party) -> Screen:
    return Screen("roster", party.pk, party.roster_version, "roster")


def roster_of(party: Party, reader: User) -> Roster:
    characters = access.seen_by_players(party)
    # A fight among hidden NPCs alone is a secret.
    fight = next(filter(None, (character.fight for character in characters)), None)
    companions = [_row(each, reader) for each in characters if each.is_companion]
    foes = [_foes_row(each) for each in characters if each.is_foe]
    parts = [
        RosterPart("", [_row(each, reader) for each in characters if not each.npc]),
        RosterPart(_("Travelling with them"), companions),
        RosterPart(_("Others") if companions else "", foes),
    ]
    parts = [part for part in parts if part.rows]
    return Roster(
        screen_of(party), party, day_and_place(party), fight.round if fight else None, parts
    )


def _row(character: Character, reader: User) -> RosterRow:
    sheet = character.sheet
    url = character.get_absolute_url() if character.owner_id == reader.pk else ""
    amount = f"{say(sheet.amount)}, {_('exhausted')}" if sheet.exhausted else say(sheet.amount)
    note = " · ".join(
        [*_marks(character, down_as(character.adventurer.state)), *conditions_of(character), amount]
    )
    hit_points, gear_url = character.adventurer.hit_points, ""
    if character.is_companion:
        gear_url = f"{_gear_url(character.party_id)}#holder-{character.pk}"
    return RosterRow(character.name, url, note, sheet.penalty, sheet.severity, hit_points, gear_url)


def _gear_url(party_pk: int | None) -> str:
    """The GM too gets what players see, since the roster may be on a screen that all look at."""
    return reverse("party_gear", args=[party_pk], query={"on": "roster"})


def _foes_row(foe: Character) -> RosterRow:
    note = " · ".join([*_marks(foe, _("Down")), _("NPC")])
    return RosterRow(foe.name, "", note, foe.sheet.penalty, "")


def _marks(character: Character, down: str) -> list[str]:
    marks = [(down, character.is_down), (_("Absent"), character.absent)]
    return [word for word, applies in marks if applies]
