"""A skill as a button: its chance as it is now, and what a press on it does."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Literal

from characters.models import Character, User
from rules.reasons import Figure, Reason
from rules.skills import Skill

Press = Literal["rolls", "pays", "asks"]


@dataclass(frozen=True)
class SkillButton:
    character_pk: int
    pk: int
    skill: Skill
    figure: Figure
    hint: Reason
    press: Press


def press_on(skill: Skill, *, own_dice: bool | None) -> Press:
    """`own_dice` is None for a user who has yet to choose."""
    if own_dice is None or skill.needs_power:
        return "asks"
    if not own_dice:
        return "rolls"
    return "pays" if skill.has_price else "asks"


def pinned(user: User, character: Character, most: int | None = None) -> list[SkillButton]:
    return _buttons(user, character, islice(character.pinned_skills.items(), most))


def every(user: User, character: Character) -> list[SkillButton]:
    return _buttons(user, character, character.skill_details.items())


def _buttons(
    user: User, character: Character, skills: Iterable[tuple[int, Skill]]
) -> list[SkillButton]:
    sheet, own_dice = character.sheet, user.rolls_own_dice(for_npc=character.npc)
    return [
        SkillButton(
            character.pk,
            pk,
            skill,
            sheet.skill(skill),
            sheet.skill_hint(skill),
            press_on(skill, own_dice=own_dice),
        )
        for pk, skill in skills
    ]
