"""Playing a step on one character."""

from collections.abc import Sequence
from random import SystemRandom
from uuid import UUID

from characters.models import Character, User
from characters.services import log
from characters.services.locking import changing_character
from characters.services.receipts import idempotent
from rules.dice import Dice
from rules.reasons import Reason, Refused
from rules.steps import EndRound, Step


def dice_for(faces: Sequence[int] = ()) -> Dice:
    """The faces that were typed in or, if none were, the site's own dice."""
    return Dice.showing(faces) if faces else Dice.rolled(SystemRandom())


@idempotent
def play(
    user: User, pk: int, step: Step, *, faces: Sequence[int] = (), key: UUID | None = None
) -> Character:
    with changing_character(user, pk) as character:
        if isinstance(step, EndRound) and character.fight:
            raise Refused(Reason("fight.gm_ends_rounds"))
        log.append_step(character, user, step, dice_for(faces), key=key)
    return character
