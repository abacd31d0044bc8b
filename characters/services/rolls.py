"""Using a skill: rolling it, or paying for it where the table rolls its own dice."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import datetime

from characters.models import Character, Party, User
from characters.models.character import prefetch_skills
from characters.services import batches, steps
from characters.services.locking import (
    changing_character,
    lock_characters,
    locked_party,
    publish,
    writing,
)
from rules.effect import Effect
from rules.reasons import Reason, Refused
from rules.skills import Skill
from rules.steps import Step


def use_skill(
    user: User,
    pk: int,
    skill_pk: int,
    *,
    own_dice: bool = False,
    faces: Sequence[int] = (),
    modifier: int = 0,
    power: int | None = None,
    pressed: datetime | None = None,
    in_round: int | None = None,
) -> Character:
    """With `own_dice` and no `faces`, it pays the skill's price and rolls nothing."""
    with changing_character(user, pk) as character:
        if character.archived:
            raise Refused(Reason("step.archived", name=character.name))
        skill = character.skill_details.get(skill_pk)
        if skill is None:
            raise Refused(Reason("roll.skill_deleted"))
        step: Step | None = skill.rolled(modifier, power, with_note=not faces)
        if own_dice and not faces:
            step = skill.paid(power)
        if step is None:
            raise Refused(Reason("roll.nothing_to_pay"), "dice")
        # Two skills may share a name, and this one is meant.
        character.adventurer = replace(character.adventurer, find_skill=lambda name: skill)
        dice = steps.dice_for(faces)
        steps.append(character, user, step, dice, pressed=pressed, in_round=in_round)
    return character


def choose_dice(user: User, *, own: bool, own_for_npcs: bool) -> None:
    user.own_dice, user.own_dice_for_npcs = own, own_for_npcs
    with writing():
        user.save(update_fields=["own_dice", "own_dice_for_npcs"])


def roll_in_secret(
    gm: User, pk: int, name: str, character_pks: Collection[int], modifier: int = 0
) -> Party:
    """A line in the party's log, and nothing else: it costs no action, and Undo skips it."""
    with locked_party(gm, pk) as party:
        rolling = [each for each in lock_characters(party) if each.pk in character_pks]
        prefetch_skills(rolling)
        results, lacking = [], []
        for character in rolling:
            if skill := _skill_called(character, name):
                results.append(_secret_roll(character, skill, modifier))
            else:
                lacking.append(character.name)
        if not results:
            raise Refused(Reason("roll.no_one_has", skill=name), "skill")
        if lacking:
            results.append(Reason("result.lacking", names=", ".join(lacking)))
        effect = Effect(Reason("party.secret_roll", skill=name), tuple(results))
        batches.append(party, gm, effect, party.table)
        publish(party, secret=True)
    return party


def _skill_called(character: Character, name: str) -> Skill | None:
    skills = character.skill_details.values()
    return next((skill for skill in skills if skill.name.casefold() == name.casefold()), None)


def _secret_roll(character: Character, skill: Skill, modifier: int) -> Reason:
    step = skill.rolled(modifier, 1 if skill.needs_power else None)
    _, effect = replace(character.adventurer, find_skill=lambda name: skill).play(
        step, steps.dice_for()
    )
    [result] = [reason for reason in effect.results if reason.code == "result.roll"]
    return Reason("result.secret_roll", name=character.name, result=result)
