"""What a step would do: the real step, played with the lowest and the highest dice."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from rules.dice import Dice
from rules.effect import Effect
from rules.reasons import Reason, Refused
from rules.rolls import outcome_of
from rules.steps import Step
from rules.system import AnyAdventurer


@dataclass(frozen=True)
class Preview:
    best: AnyAdventurer
    worst: AnyAdventurer
    effects: tuple[Effect, Effect]
    past_ceiling: Refused | None = None  # if it is passed whatever the dice show

    @property
    def why(self) -> tuple[Reason, ...]:
        """The reasons that hold whatever the dice show."""
        low, high = self.effects
        return tuple(reason for reason in low.why if reason in high.why)

    @property
    def dice(self) -> Reason | None:
        """The dice needed. Recovery stops rolling at 0, so their number can be a range."""
        fewest, most = sorted((effect.rolls for effect in self.effects), key=len)
        if not most:
            return None
        if outcome_of(self.effects[0]):  # a skill's further dice depend on what the first shows
            return Reason("dice.needed", count=1, sides=most[0].sides)
        if len(fewest) == len(most):
            return Reason("dice.needed", count=len(most), sides=most[0].sides)
        return Reason("dice.needed_at_most", count=len(most), sides=most[0].sides)

    @property
    def result(self) -> Reason:
        best, worst = self.best.sheet, self.worst.sheet
        return Reason(
            "preview.result",
            total=_span(best.total, worst.total),
            penalty=_span(best.penalty_reason(best.penalty), worst.penalty_reason(worst.penalty)),
        )


def preview(adventurer: AnyAdventurer, step: Step, faces: Sequence[int] = ()) -> Preview:
    """The dice show the `faces` that have been typed so far, which narrows the outcome."""
    return preview_all(adventurer, [step], faces)


def preview_all(who: AnyAdventurer, steps: Sequence[Step], faces: Sequence[int] = ()) -> Preview:
    """Of several steps in a row, which share the typed faces. It refuses what the log would."""
    foreseen = try_out(who, steps, faces)
    if foreseen.past_ceiling:
        raise foreseen.past_ceiling
    return foreseen


def try_out(who: AnyAdventurer, steps: Sequence[Step], faces: Sequence[int] = ()) -> Preview:
    """For a price or a count of dice, which can be told even of steps that pass the ceiling."""
    low = _play_all(who, steps, Dice.beginning_with(faces, Dice.lowest()))
    high = _play_all(who, steps, Dice.beginning_with(faces, Dice.highest()))
    best, worst = sorted((low.after, high.after), key=lambda after: after.sheet.total)
    return Preview(best, worst, (low.effect, high.effect), low.past_ceiling and high.past_ceiling)


class _Played(NamedTuple):
    after: AnyAdventurer
    effect: Effect
    past_ceiling: Refused | None


def _play_all(who: AnyAdventurer, steps: Sequence[Step], dice: Dice) -> _Played:
    after, why, past_ceiling = who, list[Reason](), None
    for step in steps:
        before = after
        after, effect = before.play(step, Dice(dice.roll))
        why += effect.why
        try:
            before.check_growth_to(after)
        except Refused as refusal:
            past_ceiling = refusal
    whole = who.effect_of_becoming(after, effect.title, *why)
    return _Played(after, replace(whole, rolls=tuple(dice.rolls)), past_ceiling)


def _span(first: int | Reason, last: int | Reason) -> int | Reason:
    return first if first == last else Reason("preview.span", first=first, last=last)
