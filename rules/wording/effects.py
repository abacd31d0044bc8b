"""What a line of the log did to the total, in a few words."""

from collections.abc import Sequence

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
_KINDS_OF_BOOKKEEPING = ("edit.", "step.drop.", "step.pick_up.")


def change(effect: Effect) -> Reason | None:
    """Like "cost 2" or "recovered 8". It has no sign, since a minus always means a penalty."""
    if not effect.total:
        return None
    if effect.title.code == "log.strike" and effect.total < 0:
        code = "change.given_back"
    elif _is_no_price(effect):
        code = "change.more" if effect.total > 0 else "change.less"
    else:
        code = "change.cost" if effect.total > 0 else "change.recovered"
    return Reason(code, points=abs(effect.total))


def change_over(effects: Sequence[Effect]) -> Reason | None:
    """Of several steps in a row. A night and a march together neither cost nor recover."""
    changes = [change(effect) for effect in effects]
    codes, total = {each.code for each in changes if each}, sum(each.total for each in effects)
    if not total:
        return None
    mixed = "change.more" if total > 0 else "change.less"
    return Reason(codes.pop() if len(codes) == 1 else mixed, points=abs(total))


def _is_no_price(effect: Effect) -> bool:
    """A step that was put into the past also counts what it changed in later steps."""
    title = effect.title.code
    changes_later_steps = any(reason.code.startswith("replay.") for reason in effect.why)
    is_bookkeeping = title in _BOOKKEEPING or title.startswith(_KINDS_OF_BOOKKEEPING)
    return is_bookkeeping or changes_later_steps
