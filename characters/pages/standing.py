"""How a character stands, in the words that the sheet, the board and the roster share."""

from django.utils.translation import gettext as _

from characters.models import Character
from rules.reasons import Reason
from rules.wording import say


def down_as(character: Character) -> str:
    """For someone who is down: why, if the GM has said."""
    cause = character.adventurer.state.cause
    return say(Reason(f"cause.{cause}")) if cause else _("Down")


def conditions_of(character: Character) -> list[str]:
    return [say(condition.label) for condition in character.adventurer.state.conditions]
