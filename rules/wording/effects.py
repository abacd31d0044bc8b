"""What a line of the log did to the total, in a few words."""

from rules.effect import Effect
from rules.reasons import Reason

# These move the total although the character has neither worked nor rested.
_BOOKKEEPING = frozenset(
    {
        "step.drop",
        "step.pick_up",
        "step.adjust",
        "log.undo",
        "log.strike",
        "party.house_rules",
        "log.joined",
        "log.left",
    }
)


def change(effect: Effect) -> Reason | None:
    """Like "cost 2" or "recovered 8". It has no sign, since a minus always means a penalty."""
    if not effect.total:
        return None
    if effect.title.code == "log.strike" and effect.total < 0:
        code = "change.given_back"
    elif effect.title.code in _BOOKKEEPING or effect.title.code.startswith("edit."):
        code = "change.more" if effect.total > 0 else "change.less"
    else:
        code = "change.cost" if effect.total > 0 else "change.recovered"
    return Reason(code, points=abs(effect.total))
