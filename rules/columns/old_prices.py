"""The prices of an entry that stored none, read back from its arithmetic."""

from typing import Any

from rules.columns.play import routine_name
from rules.columns.steps import Act, Cast, Heal
from rules.effect import Effect
from rules.nights import hours_needed_in
from rules.steps import March, Sleep, Step, Toil


def prices_in(step: Step, effect: Effect) -> dict[str, int]:
    said: dict[str, Any] = {reason.code: reason.values for reason in effect.why}
    if isinstance(step, Act | Cast):
        return {"action": effect.short}
    if isinstance(step, Heal):
        return {"hp": 0}
    if isinstance(step, March | Toil):
        return {"march_tires": int("columns.march_is_free" not in said)}
    if isinstance(step, Sleep):
        return hours_needed_in(effect) | _of_night(said)
    if routine := said.get("columns.routine_taken"):
        actions = [action.code.removeprefix("action.") for action in routine["actions"]]
        return {routine_name(actions): routine["price"]}
    return {}


def _of_night(said: dict[str, Any]) -> dict[str, int]:
    if "night.poor" in said:
        return {"lost_sleep_per_hour": said.get("columns.lost_sleep", {}).get("rate", 0)}
    if recovery := said.get("columns.slept_off"):
        return {
            "recovery_per_fys": recovery["rate"],
            "fys": recovery["fys"],
            "first_night_recovers": int("columns.first_night" not in said),
        }
    return {}
