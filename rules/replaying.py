"""Playing past steps again, with the prices and dice that they had."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from rules.counters import Counters
from rules.dice import Dice, Roll
from rules.effect import Effect
from rules.prices import Prices
from rules.reasons import Reason, Refused
from rules.steps import Step
from rules.system import AnyAdventurer


@dataclass(frozen=True)
class Terms:
    """The dice and prices of one step."""

    rolls: tuple[Roll, ...] = ()
    prices: dict[str, int] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.rolls or self.prices)

    def plus(self, more: "Terms") -> "Terms":
        return Terms(self.rolls + more.rolls, more.prices | self.prices)


@dataclass(frozen=True)
class PastStep:
    step: Step
    title: Reason
    terms: Terms
    dice: Dice | None = None  # for a step that is put into the past, and so has no terms yet


@dataclass(frozen=True)
class Replayed:
    """What a past step does now."""

    state: Counters
    effect: Effect  # with no `total` or `penalty`, which depend on the gear of the moment
    added: Terms  # what it needs now, and did not then


def play_again(who: AnyAdventurer, past: Iterable[PastStep], spare: Dice) -> Iterator[Replayed]:
    """From `who.state` on. A die that was never rolled comes from `spare`."""
    state = who.state
    for each in past:
        prices, unrolled = Prices(each.terms.prices), each.dice or spare
        dice, rolled_so_far = Dice.again(each.terms.rolls, unrolled), len(unrolled.rolls)
        try:
            after, why = who.system.play(replace(who, state=state, prices=prices), each.step, dice)
        except Refused as refusal:
            reason = Reason("replay.refused", step=each.title, why=refusal.reason)
            raise Refused(reason, *refusal.path) from refusal
        effect = Effect(
            each.title,
            tuple(why),
            short=after.short - state.short,
            long=after.long - state.long,
            rolls=tuple(dice.rolls),
            prices=prices.used,
        )
        new_prices = {name: n for name, n in prices.used.items() if name not in each.terms.prices}
        yield Replayed(after, effect, Terms(tuple(unrolled.rolls[rolled_so_far:]), new_prices))
        state = after
