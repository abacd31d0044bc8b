"""The steps by which a party's calendar moves its members. No sheet or scenario file has them."""

from __future__ import annotations

import math
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import StrictBool

from rules.dice import Dice
from rules.nights import NightSoFar
from rules.reasons import Reason
from rules.schema import Amount, Whole
from rules.steps import Sleep, Step
from rules.travel import DAY_LIMIT, Day
from rules.wounds import Heal

if TYPE_CHECKING:
    from rules.system import AnyAdventurer

MOST_DAYS_OF_REST = 365
RoadKm = Annotated[Fraction, Amount(DAY_LIMIT)]
Played = tuple[Any, list[Reason]]


class NewDay(Step):
    """Ends the day of someone who does not sleep with the party. It gains and costs nothing."""

    do: Literal["new_day"] = "new_day"


class CatchUp(Step):
    """Takes what is left from earlier days off someone whose day was never ended."""

    do: Literal["catch_up"] = "catch_up"
    road_km: RoadKm = Fraction()
    mounted_km: RoadKm = Fraction()
    night: StrictBool = False  # whether the part of a night that they have is an old one


class RestDays(Step):
    """Each day ends in a good night."""

    do: Literal["rest_days"] = "rest_days"
    days: Annotated[int, Whole(1, MOST_DAYS_OF_REST)]
    healed_a_day: Annotated[Fraction | None, Amount(1000)] = None

    @property
    def title(self) -> Reason:
        return Reason("step.rest_days", count=self.days)

    @property
    def effort(self) -> int:
        return 1 + self.days // 4


DayStep = NewDay | CatchUp | RestDays
DAY_STEPS: dict[str, type[Step]] = {step.name(): step for step in (NewDay, CatchUp, RestDays)}


def play(who: AnyAdventurer, step: DayStep, dice: Dice) -> Played:
    state = who.state
    match step:
        case NewDay():
            return _next_day(state), [Reason("day.ended_alone")]
        case CatchUp():
            day = Day(
                max(state.day.road_km - step.road_km, Fraction()),
                max(state.day.mounted_km - step.mounted_km, Fraction()),
            )
            night = NightSoFar() if step.night else state.night
            return replace(state, day=day, night=night), [Reason("day.caught_up"), day.progress]
        case RestDays():
            state, why = _sleep(who, step.days - state.has_slept, dice)
            state, healed = _heal(replace(who, state=state), step, dice)
            return state, why + healed


def _next_day(state: Any) -> Any:
    return replace(state, day=Day(), night=NightSoFar(), has_slept=False)


def _sleep(who: AnyAdventurer, nights: int, dice: Dice) -> Played:
    if not nights:
        return _next_day(who.state), [Reason("day.ended_alone")]
    night = Sleep(hours=Fraction(who.house_rule("good_night_hours")))
    state, why = who.system.play(who, night, dice)
    after_first = state.long
    for _ in range(nights - 1):
        if not state.long:
            break
        state, _ = who.system.play(replace(who, state=state), night, dice)
    later = Reason("day.later_nights", count=nights - 1, points=after_first - state.long)
    return state, [*why, later] if after_first > state.long else list(why)


def _heal(who: AnyAdventurer, step: RestDays, dice: Dice) -> Played:
    rate = step.healed_a_day or Fraction()
    points = min(math.floor(rate * step.days), who.state.damage)
    if not points or not who.quote_hit_points():
        return who.state, []
    # Not validated, since a long rest may heal more than can be typed for one healing.
    state, why = who.system.play(who, Heal.model_construct(points=points, natural=True), dice)
    return state, [Reason("day.healed", rate=rate, count=step.days, points=points), *why]
