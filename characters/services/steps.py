"""Playing a step on one character."""

from collections.abc import Sequence
from datetime import datetime
from random import SystemRandom
from uuid import UUID

from characters.models import Character, User
from characters.services import late_steps, log, slips
from characters.services.locking import changing_character
from characters.services.receipts import idempotent
from rules.dice import Dice
from rules.fights import GoDown
from rules.reasons import Reason, Refused
from rules.steps import EndRound, Sleep, Step
from rules.wounds import Hurt


def dice_for(faces: Sequence[int] = ()) -> Dice:
    """The faces that were typed in or, if none were, the site's own dice."""
    return Dice.showing(faces) if faces else Dice.rolled(SystemRandom())


@idempotent
def play(
    user: User,
    pk: int,
    step: Step,
    *,
    faces: Sequence[int] = (),
    key: UUID | None = None,
    pressed: datetime | None = None,
    in_round: int | None = None,
    unless_archived: bool = False,
    unwarned: bool = False,
) -> Character:
    """`pressed` is when the button was pressed, and `in_round` the round that its screen showed.

    `unwarned` says that the form showed no warning, and so refuses a step that now has one.
    """
    with changing_character(user, pk) as character:
        if unless_archived and character.archived:
            raise Refused(Reason("step.archived", name=character.name))
        if unwarned and slips.for_step(character, step.do):
            raise Refused(slips.UNSEEN)
        if isinstance(step, EndRound) and character.fight:
            raise Refused(Reason("fight.gm_ends_rounds"))
        append(character, user, step, dice_for(faces), key=key, pressed=pressed, in_round=in_round)
    return character


def append(
    character: Character,
    user: User,
    step: Step,
    dice: Dice,
    *,
    key: UUID | None = None,
    pressed: datetime | None = None,
    in_round: int | None = None,
) -> None:
    """The caller holds the locks."""
    step = as_taken_by(character, step)
    if later := late_steps.overtaken_by(character, step, pressed=pressed, in_round=in_round):
        late_steps.insert(character, user, step, dice, later, key)
        return
    for missing in down_in_log(character):
        log.append_step(character, user, missing, dice_for())
    log.append_step(character, user, step, dice, key=key)


def as_taken_by(character: Character, step: Step) -> Step:
    """The step, with what the rules need to know of who takes it."""
    if isinstance(step, Hurt) and character.npc:  # for a player's character the table decides
        return step.model_copy(update={"puts_down": True})
    if isinstance(step, Sleep) and character.party and not step.interrupted:
        return step.model_copy(update={"ahead_of_party": True})
    return step


def down_in_log(character: Character) -> list[Step]:
    """The first release marked Down in the party's fight alone. This step carries that over."""
    return [GoDown()] if character.is_down and not character.adventurer.state.down else []
