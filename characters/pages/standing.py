"""How a character stands, in the words that all pages share."""

from django.utils.translation import gettext as _

from characters.models import Character
from rules.counters import Counters
from rules.reasons import Reason
from rules.wording import say


def down_as(state: Counters) -> str:
    """For someone who is down: why, if the GM has said."""
    return say(Reason(f"cause.{state.cause}")) if state.cause else _("Down")


def conditions_of(character: Character) -> list[str]:
    return [say(condition.label) for condition in character.adventurer.state.conditions]
