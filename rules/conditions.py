"""Short texts on a character, such as "prone". They change no figure."""

from dataclasses import dataclass
from typing import Annotated, Literal

from rules.reasons import Reason, Refused
from rules.schema import Text
from rules.steps import COUNT, Step

MAX_CONDITIONS = 12
ConditionText = Annotated[str, Text(40)]
Cause = Literal["dead", "fled", "surrendered"]  # why someone is down


@dataclass(frozen=True)
class Condition:
    text: str
    rounds: int | None = None  # that are left

    @property
    def label(self) -> Reason:
        if self.rounds is None:
            return Reason("condition.lasting", text=self.text)
        return Reason("condition.timed", text=self.text, count=self.rounds)


Conditions = tuple[Condition, ...]


class AddCondition(Step):
    """It replaces one that has the same text."""

    do: Literal["condition"] = "condition"
    text: ConditionText
    rounds: Annotated[int | None, COUNT] = None

    is_site_only = True

    @property
    def title(self) -> Reason:
        return Reason("step.condition", condition=Condition(self.text, self.rounds).label)


class RemoveCondition(Step):
    do: Literal["end_condition"] = "end_condition"
    text: ConditionText

    is_site_only = True

    @property
    def title(self) -> Reason:
        return Reason("step.end_condition", text=self.text)


def changed(conditions: Conditions, step: AddCondition | RemoveCondition) -> Conditions:
    others = tuple(each for each in conditions if each.text.casefold() != step.text.casefold())
    if isinstance(step, RemoveCondition):
        return others
    if len(others) >= MAX_CONDITIONS:
        raise Refused(Reason("condition.too_many", most=MAX_CONDITIONS))
    return (*others, Condition(step.text, step.rounds))


def after_rounds(conditions: Conditions, rounds: int | None) -> tuple[Conditions, list[Reason]]:
    """Those that are left, and those that have ended. None is a breather, which outlasts any."""
    left, ended = [], []
    for each in conditions:
        if each.rounds is None:
            left.append(each)
        elif rounds is not None and each.rounds > rounds:
            left.append(Condition(each.text, each.rounds - rounds))
        else:
            ended.append(Reason("result.condition_ended", text=each.text))
    return tuple(left), ended


def check(conditions: Conditions) -> None:
    """Refuse any that no steps could have given, as in an edited export file."""
    so_far: Conditions = ()
    for each in conditions:
        rounds = {} if each.rounds is None else {"rounds": each.rounds}
        so_far = changed(so_far, AddCondition.parse({"text": each.text, **rounds}))
    if so_far != conditions:
        raise Refused(Reason("input.malformed"))
