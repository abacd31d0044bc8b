"""What each step does to a RuneQuest character."""

from dataclasses import replace
from fractions import Fraction

from rules import conditions, days, wounds
from rules.conditions import AddCondition, Cause, RemoveCondition
from rules.dice import Dice
from rules.fights import GETS_UP, GOES_DOWN, FreshRound, GetUp, GoDown
from rules.nights import wake
from rules.reasons import Reason
from rules.rolls import RollSkill
from rules.runequest.character import ROUNDS_PER_TICK as ROUNDS_PER_TICK
from rules.runequest.character import RuneQuester, State
from rules.runequest.encumbrance import tick
from rules.runequest.rolls import roll
from rules.runequest.steps import Meal, Rest, SlowWalk, TakeStance
from rules.steps import Adjust, Breather, EndRound, March, Sleep, Step, Toil
from rules.travel import travel
from rules.wounds import Heal, Hurt

REST_DIE = 3
RECOVERY_DIE = 10
REST_CREDIT = 3
SLOW_WALK_CREDIT = 2

Played = tuple[State, list[Reason]]


def play(who: RuneQuester, step: Step, dice: Dice) -> Played:
    state, why = _play(who, step, dice)
    return (state if state.long else replace(state, credit=Fraction())), why


def _play(who: RuneQuester, step: Step, dice: Dice) -> Played:
    match step:
        case TakeStance():
            if not who.state.down:
                return replace(who.state, stance=step.stance), []
            return replace(_up(who.state), stance=step.stance), [GETS_UP]
        case GoDown():
            return _down(who.state, step.cause), []
        case GetUp():
            return _up(who.state), []
        case FreshRound():
            return who.state, []
        case EndRound():
            state, why = _end_rounds(who, step.count, dice)
            state, ended = state.rounds_later(step.count)
            return state, why + ended
        case RollSkill():
            return who.state, roll(who, step, dice)
        case Hurt():
            state, goes_down, why = wounds.hurt(who.state, who.quote_hit_points(), step)
            return (_down(state, None), [*why, GOES_DOWN]) if goes_down else (state, why)
        case Heal():
            return _heal(who, step)
        case AddCondition() | RemoveCondition():
            return replace(who.state, conditions=conditions.changed(who.state.conditions, step)), []
        case March() | Toil():
            return _travel(who.state, step, dice)
        case days.NewDay() | days.CatchUp() | days.RestDays():
            return days.play(who, step, dice)
        case Adjust():
            return who.state.adjusted(step)
    # Every other step starts with a breather.
    state, breather = who.state.with_breath_back()
    if state.count or state.stance != "light":
        breather.append(Reason("runequest.breather"))
    state = replace(state, count=0, stance="light", set_aside=None)
    match step:
        case Breather():
            why = []
        case Meal():
            state, why = _roll_recovery(state, dice) if state.long else (state, [])
        case Rest():
            state, why = _rest(state, step.hours, REST_CREDIT, dice)
        case SlowWalk():
            state, why = _rest(state, step.hours, SLOW_WALK_CREDIT, dice)
        case Sleep():
            state, why = _sleep(state, step, who.house_rule("good_night_hours"), dice)
        case _:
            raise NotImplementedError(step.do)
    return state, breather + why


def _down(state: State, cause: Cause | None) -> State:
    aside = state.set_aside or state.stance
    return replace(state, down=True, cause=cause, stance="rest", set_aside=aside)


def _up(state: State) -> State:
    stance = state.set_aside or state.stance
    return replace(state, down=False, cause=None, stance=stance, set_aside=None)


def _heal(who: RuneQuester, step: Heal) -> Played:
    wounds.require_hit_points(full := who.quote_hit_points())
    healing = wounds.heal(who.state, full, step)
    if healing.gets_up:
        return _up(healing.state), [*healing.why, GETS_UP]
    return healing.state, healing.why


def _end_rounds(who: RuneQuester, rounds: int, dice: Dice) -> Played:
    state = who.state
    match state.stance:
        case "strenuous":
            ticks, count = divmod(state.count + rounds, ROUNDS_PER_TICK)
            state, why = _tire(who, ticks)
            counted = Reason("runequest.counted", count=count, of=ROUNDS_PER_TICK)
            return replace(state, count=count), [*why, counted]
        case "sprint":
            return _tire(who, rounds)
        case "rest":
            short = state.short
            while short and len(dice.rolls) < rounds:
                short = max(0, short - (dice.roll(REST_DIE) - 1))
            rested = Reason("runequest.rested", points=state.short - short, sides=REST_DIE)
            return replace(state, short=short), [rested] if state.short else []
        case "light":
            return state, []


def _tire(who: RuneQuester, ticks: int) -> Played:
    if not ticks:
        return who.state, []
    each = tick(who, who.gear.carried_load)
    points = who.price("tick", each.value)
    why = [Reason("runequest.ticks", count=ticks, points=points)]
    why += each.why[1:] if points == each.value else ()
    return replace(who.state, short=who.state.short + ticks * points), why


def _travel(state: State, step: March | Toil, dice: Dice) -> Played:
    leg = travel(state.day, step)
    gained = leg.fatigue(dice)
    earlier_today = state.marching_hours if state.day.road_km else 0
    state = replace(
        state,
        day=leg.after,
        long=state.long + gained.value,
        marching_hours=earlier_today + leg.hours,
        credit=Fraction(),
    )
    return state, [*leg.why, *gained.why]


def recovery_price(state: State) -> Fraction:
    """The first release has this name."""
    return state.recovery_price


def _rest(state: State, hours: Fraction, rate: int, dice: Dice) -> Played:
    if not state.long:
        return state, []
    price = state.recovery_price
    # An edited file could give any credit to a release that did not check it.
    credit = min(state.credit, price) + hours * rate
    why = [
        Reason(
            "runequest.credit",
            earlier=state.credit,
            hours=hours,
            rate=rate,
            credit=credit,
            price=price,
            sides=RECOVERY_DIE,
        )
    ]
    while state.long and credit >= price:
        credit -= price
        state, rolled = _roll_recovery(state, dice)
        why += rolled
    return replace(state, credit=credit), why


def _roll_recovery(state: State, dice: Dice) -> Played:
    face = dice.roll(RECOVERY_DIE)
    points = min(face, state.long)
    why = Reason("runequest.recovered", sides=RECOVERY_DIE, face=face, points=points)
    return replace(state, long=state.long - points), [why]


def _sleep(state: State, sleep: Sleep, hours_needed: int, dice: Dice) -> Played:
    waking = wake(state.night, sleep, hours_needed)
    state = state.woken(sleep, waking)
    if waking.good:
        why = [Reason("runequest.slept_off", points=state.long)] if state.long else []
        return replace(state, long=0), [waking.why, *why]
    state, why = _rest(state, sleep.hours, REST_CREDIT, dice)
    return state, [waking.why, *why]
