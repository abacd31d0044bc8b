"""One character's row on the board."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from characters.forms.leaving import names_of
from characters.models import Character, User
from characters.models.character import prefetch_skills
from characters.pages import packs, skill_buttons
from characters.pages.skill_buttons import SkillButton
from characters.pages.standing import conditions_of, down_as
from characters.services import camps
from characters.site_names import in_readers_language
from rules.forecasts import rested_after
from rules.reasons import Reason
from rules.rolls import outcome_of
from rules.sheet import Sheet
from rules.wording import say, words

SKILLS_IN_A_ROW = 3


@dataclass(frozen=True)
class BoardRow:
    character: Character
    is_worst_off: bool
    gm: User
    keeps_buttons: bool = False  # the page has them right, so they need not be sent

    @property
    def sheet(self) -> Sheet:
        return self.character.sheet

    @property
    def is_fighting(self) -> bool:
        return self.character.fight is not None

    @property
    def has_buttons(self) -> bool:
        """For fighting."""
        return self.is_fighting and not self.character.is_down and not self.keeps_buttons

    @property
    def pinned(self) -> list[SkillButton]:
        return skill_buttons.pinned(self.gm, self.character, SKILLS_IN_A_ROW)

    @property
    def down_as(self) -> str:
        return down_as(self.character.adventurer.state)

    @property
    def last_roll(self) -> tuple[str, Reason] | None:
        """A headline and a detail, if the character's newest entry is a roll of this round."""
        latest, fight = self.character.latest, self.character.fight
        if not (latest and fight and latest.fight_round == fight.round):
            return None
        if not (outcome := outcome_of(latest.effect)):
            return None
        headline = f"{words(f'outcome.{outcome}')} · {say(latest.effect.title)}"
        return headline, latest.effect.results[-1]

    @property
    def classes(self) -> str:
        character = self.character
        marks = {
            "worst": self.is_worst_off,
            "concealed": character.hidden,
            "aside": character.absent or character.is_down,
        }
        return " ".join([self.sheet.severity, *(name for name in marks if marks[name])])

    @property
    def notes(self) -> list[str]:
        """The short facts under the name."""
        character, notes = self.character, []
        in_fight = character.party and character.party.table.fight
        if in_fight:  # on the road, the load says it
            notes += packs.what_is_off(character.adventurer)
        if camps.was_on_watch(character):
            notes.append(_("On watch"))
        notes += conditions_of(character)
        if self.is_worst_off:  # late, since a long line is cut and the row's colour says it too
            notes.append(_("Worst off"))
        if character.absent:
            notes.append(_("Absent"))
        if character.is_down and not character.fight:
            notes.append(self.down_as)
        if character.hidden:
            notes.append(_("Hidden from players"))
        if character.is_companion:
            notes.append(character.get_travels_as_display())
        elif not character.npc:
            owner = character.owner
            notes.append(in_readers_language(owner.display_name) if owner else _("No player"))
        if not (in_fight or character.is_down):
            notes.append(say(rested_after(character.adventurer)))
        return notes

    @property
    def load_note(self) -> Reason:
        """What the load does or, while it does nothing, how much more there is room for."""
        sheet = self.sheet
        is_light = bool(sheet.bands) and sheet.band == sheet.bands[0]
        return (sheet.room if is_light else None) or sheet.burden_brief

    @property
    def left_behind(self) -> str:
        """The names of what the character has dropped."""
        dropped = self.character.adventurer.gear.dropped
        return names_of(dropped) if dropped else ""

    @property
    def pick_up(self) -> packs.MoveButton | None:
        return packs.pick_up_button(self.character.adventurer)


def with_skills(rows: list[BoardRow]) -> list[BoardRow]:
    prefetch_skills(row.character for row in rows if row.has_buttons)
    return rows
