from uuid import UUID

from django.shortcuts import get_object_or_404

from characters.models import Character, Skill, User
from characters.services.edits import editing
from characters.services.receipts import idempotent
from rules import skills
from rules.reasons import Reason, Refused


@idempotent
def save_skill(
    user: User, pk: int, skill_pk: int | None, details: skills.Skill, *, key: UUID | None = None
) -> Character:
    with editing(user, pk) as character:
        if skill_pk is not None:
            skill = get_object_or_404(character.skills, pk=skill_pk)
        elif character.skills.count() >= skills.MAX_SKILLS:
            raise Refused(Reason("skills.too_many", most=skills.MAX_SKILLS))
        else:
            skill = Skill(character=character, key=key)
        skill.details_json = details.dump()
        skill.save()
    return character


def delete_skill(user: User, pk: int, skill_pk: int) -> Character:
    with editing(user, pk) as character:
        character.skills.filter(pk=skill_pk).delete()
    return character
