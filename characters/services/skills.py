from collections.abc import Mapping, Sequence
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


def add_skills(user: User, pk: int, details: Sequence[skills.Skill]) -> Character:
    """One with the name of a skill that is there already replaces that one, and keeps its pin."""
    with editing(user, pk) as character:
        known = {skill.name.casefold(): pk for pk, skill in character.skill_details.items()}
        new = []
        for each in details:
            if skill_pk := known.get(each.name.casefold()):
                pinned = character.skill_details[skill_pk].pinned
                _store(character, skill_pk, each.model_copy(update={"pinned": pinned}))
            else:
                new.append(Skill(character=character, details_json=each.dump()))
        if len(character.skill_details) + len(new) > skills.MAX_SKILLS:
            raise Refused(Reason("skills.too_many", most=skills.MAX_SKILLS))
        Skill.objects.bulk_create(new)
    return character


def set_pinned(
    user: User, pk: int, skill_pk: int, *, pinned: bool, changes: Mapping[str, object] | None = None
) -> Character:
    """`changes` are to the skill's other fields, such as the action that a button needs."""
    with editing(user, pk) as character:
        skill = get_object_or_404(character.skills, pk=skill_pk).for_rules()
        skill = skill.parse({**skill.dump(), **(changes or {}), "pinned": pinned})
        if pinned and not skill.can_be_pinned:
            raise Refused(Reason("skills.needs_action"))
        others = [each for pk, each in character.pinned_skills.items() if pk != skill_pk]
        if pinned and sum(bool(each.pinned) for each in others) >= skill.most_pinned:
            raise Refused(Reason("skills.buttons_full", most=skill.most_pinned))
        _store(character, skill_pk, skill)
    return character


def _store(character: Character, skill_pk: int, details: skills.Skill) -> None:
    character.skills.filter(pk=skill_pk).update(details_json=details.dump())
