"""The list in the Skills pane."""

from dataclasses import dataclass

from characters.models import Character, User
from characters.pages import skill_buttons
from characters.pages.skill_buttons import SkillButton
from rules.skills import Skill
from rules.wording import words


@dataclass(frozen=True)
class SkillLine:
    button: SkillButton
    is_pinned: bool

    @property
    def facts(self) -> list[str]:
        """What it counts as, unless that is nothing special, and its note."""
        skill = self.button.skill
        chosen = skill.model_dump(include=set(skill.guessed_fields), exclude_defaults=True)
        return [*(_choice(skill, name) for name in chosen), *filter(None, [skill.note])]


def lines_of(user: User, character: Character) -> list[SkillLine]:
    pinned = character.pinned_skills
    return [SkillLine(each, each.pk in pinned) for each in skill_buttons.every(user, character)]


def choices_of(skill: Skill) -> list[tuple[str, str]]:
    """The label and the value of each field that can be guessed, in words."""
    return [(words(f"field.{name}"), _choice(skill, name)) for name in skill.guessed_fields]


def _choice(skill: Skill, name: str) -> str:
    return words(f"{name}.{getattr(skill, name)}", f"field.{name}.blank")
