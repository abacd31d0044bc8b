"""The prices of an entry that stored none, read back from its arithmetic."""

from typing import Any

from rules.effect import Effect
from rules.nights import hours_needed_in
from rules.steps import Step


def prices_in(step: Step, effect: Effect) -> dict[str, int]:
    said: dict[str, Any] = {reason.code: reason.values for reason in effect.why}
    if ticks := said.get("runequest.ticks"):
        return {"tick": ticks["points"]}
    return hours_needed_in(effect)
