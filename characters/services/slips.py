"""Steps that the rules allow, but that may be a slip. Their forms warn of them beforehand."""

from characters.models import Character, Party
from rules.reasons import Reason
from rules.steps import March, Sleep, Toil

# The refusal of a form that was opened before there was anything to warn of.
UNSEEN = Reason("warning.unseen")
DAY_SPENT = Reason("warning.day_spent")


def for_setting_off(party: Party) -> Reason | None:
    table = party.table
    if table.is_night_broken:
        return Reason("warning.ends_night", day=table.day)
    return DAY_SPENT if table.day_spent else None


def for_step(character: Character, do: str) -> Reason | None:
    """On the character's own sheet."""
    if character.party is None:
        return None
    table = character.party.table
    if do == Sleep.name() and character.has_slept:
        return Reason("warning.second_night", name=character.name, day=table.day)
    has_crossed = table.day_spent and character.is_present and not character.is_foe
    return DAY_SPENT if has_crossed and do in (March.name(), Toil.name()) else None
