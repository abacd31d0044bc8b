"""What each step does to a character under the columns rules."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from rules import conditions, days, wounds
from rules.columns.character import Action, ColumnsAdventurer, Deed, Round, SetAside, State
from rules.columns.prices import action_price, spell_price
from rules.columns.rolls import roll
from rules.columns.steps import Act, Cast, Idle, MagicDefence, Roll, Routine, name_actions
from rules.conditions import AddCondition, Cause, RemoveCondition
from rules.dice import Dice
from rules.fights import GETS_UP, GOES_DOWN, FreshRound, GetUp, GoDown
from rules.nights import wake
from rules.reasons import Figure, Reason
from rules.steps import Adjust, Breather, EndRound, March, Sleep, Step, Toil
from rules.travel import travel
from rules.wounds import Heal, Hurt

MAGIC_DEFENCE_PRICE = 1

Played = tuple[State, list[Reason]]


def play(who: ColumnsAdventurer, step: Step, dice: Dice) -> Played:
    if who.state.down and _keeps_something_up(step):
        state, why = _play(replace(who, state=_up(who.state)), step, dice)
        return state, [GETS_UP, *why]
    return _play(who, step, dice)


def _play(who: ColumnsAdventurer, step: Step, dice: Dice) -> Played:
    state = who.state
    match step:
        case Act():
            return _spend(who, step.action, action_price(who, step.action), bool(step.skill))
        case Cast():
            return _spend(who, "spell", spell_price(who, step.power), bool(step.skill))
        case Roll():
            return _roll(who, step, dice)
        case Idle():
            why = [Reason("remark.already_acted")] if state.this_round.deeds else []
            return replace(state, this_round=replace(state.this_round, idle=True)), why
        case FreshRound():
            return replace(state, this_round=Round()), []
        case GoDown():
            return _down(state, step.cause), []
        case GetUp():
            return _up(state), []
        case Routine():
            remembered = step.actions or state.last_routine
            return replace(state, routine=step.actions, last_routine=remembered), []
        case MagicDefence():
            return replace(state, magic_defence=step.up), []
        case EndRound():
            return _end_rounds(who, step.count)
        case Breather():
            return _breather(state)
        case Hurt():
            state, goes_down, why = wounds.hurt(state, who.quote_hit_points(), step)
            return (_down(state, None), [*why, GOES_DOWN]) if goes_down else (state, why)
        case Heal():
            return _heal(who, step)
        case AddCondition() | RemoveCondition():
            return replace(state, conditions=conditions.changed(state.conditions, step)), []
        case March() | Toil():
            return _travel(who, step, dice)
        case Sleep():
            return _sleep(who, step)
        case days.NewDay() | days.CatchUp() | days.RestDays():
            return days.play(who, step, dice)
        case Adjust():
            state, why = state.adjusted(step)
            # The oldest LU goes first.
            return replace(state, settled=max(0, state.settled + min(0, step.long))), why
    raise NotImplementedError(step.do)


def routine_price(who: ColumnsAdventurer, routine: tuple[Action, ...]) -> int:
    return sum(action_price(who, action).value for action in routine)


def routine_name(actions: Iterable[str]) -> str:
    """The name of a routine's price."""
    return " ".join(["routine", *actions])


def routine_is_due(state: State) -> bool:
    return bool(state.routine) and not state.this_round.deeds and not state.this_round.idle


def routine_left(state: State) -> tuple[Action, ...]:
    """What ending the round takes: the routine, less the skills that were pressed towards it."""
    so_far = state.this_round
    if not so_far.deeds:
        return state.routine if routine_is_due(state) else ()
    only_skills = so_far.by_skill == sum(so_far.deeds.values())
    if so_far.idle or not only_skills or not so_far.deeds.keys() <= set(state.routine):
        return ()
    left = Counter(state.routine)
    return tuple(
        action for action in left for _ in range(left[action] - so_far.deeds.get(action, 0))
    )


def _keeps_something_up(step: Step) -> bool:
    """Like an action, such a step gets someone who is down up again."""
    match step:
        case MagicDefence(up=True):
            return True
    return isinstance(step, Routine) and bool(step.actions)


def _down(state: State, cause: Cause | None) -> State:
    aside = state.set_aside or SetAside(state.routine, state.magic_defence)
    return replace(state, down=True, cause=cause, routine=(), magic_defence=False, set_aside=aside)


def _up(state: State) -> State:
    kept = state.set_aside or state
    state = replace(state, down=False, cause=None, set_aside=None)
    return replace(state, routine=kept.routine, magic_defence=kept.magic_defence)


def _roll(who: ColumnsAdventurer, step: Roll, dice: Dice) -> Played:
    """The roll comes first, so the marks that it costs do not count against it."""
    deed, why = roll(who, step, dice)
    if deed is None:
        return who.state, why
    today = spell_price(who, step.power or 0) if deed == "spell" else action_price(who, deed)
    state, paid = _spend(who, deed, today, bool(step.towards_routine))
    return state, why + paid


def _heal(who: ColumnsAdventurer, step: Heal) -> Played:
    healing = wounds.heal(who.state, who.quote_hit_points(), step)
    state, why = healing.state, healing.why
    if healing.points and not step.natural:
        state = replace(state, long=state.long + healing.points)
        why.append(Reason("columns.healed"))
    return (_up(state), [*why, GETS_UP]) if healing.gets_up else (state, why)


def _spend(who: ColumnsAdventurer, deed: Deed, today: Figure, by_skill: bool) -> Played:
    state, price = who.state, who.price("action", today.value)
    state, why = (_up(state), [GETS_UP]) if state.down else (state, [])
    so_far = state.this_round
    this_round = replace(
        so_far,
        deeds=so_far.deeds | {deed: so_far.deeds.get(deed, 0) + 1},
        marks=so_far.marks + price,
        by_skill=so_far.by_skill + by_skill,
    )
    why += today.why if price == today.value else ()
    return replace(state, short=state.short + price, this_round=this_round), why


def _end_rounds(who: ColumnsAdventurer, rounds: int) -> Played:
    state = who.state
    # Only the first round can have had an action or an idle step. The rest are all alike.
    first_routine, later = int(routine_is_due(state)), rounds - 1
    routines = first_routine + (later if state.routine else 0)
    price = routines and who.price(routine_name(state.routine), routine_price(who, state.routine))
    short, recovered, why = state.short + first_routine * price, 0, []
    if state.this_round.deeds and (left := routine_left(state)):
        rest = who.price(routine_name(left), routine_price(who, left))
        short += rest
        why.append(Reason("columns.routine_finished", actions=name_actions(left), price=rest))
    if state.magic_defence:
        short += rounds * MAGIC_DEFENCE_PRICE
    else:
        first_is_quiet = not first_routine and not state.this_round.deeds
        recovered = min(short, first_is_quiet + (0 if state.routine else later))
    short += (routines - first_routine) * price - recovered
    state, ended = replace(state, short=short, this_round=Round()).rounds_later(rounds)
    if routines:
        actions = name_actions(state.routine)
        why.append(Reason("columns.routine_taken", count=routines, actions=actions, price=price))
    if state.magic_defence:
        why.append(Reason("columns.defence_held", count=rounds, price=MAGIC_DEFENCE_PRICE))
    if recovered:
        why.append(Reason("columns.recovered", count=recovered))
    return state, why + ended


def _breather(state: State) -> Played:
    state, why = state.with_breath_back()
    if state.routine:
        why.append(Reason("columns.breather.routine"))
    if state.magic_defence:
        why.append(Reason("columns.breather.defence"))
    return replace(state, routine=(), magic_defence=False, set_aside=None, this_round=Round()), why


def _travel(who: ColumnsAdventurer, step: March | Toil, dice: Dice) -> Played:
    leg = travel(who.state.day, step)
    if who.house_rule("march_tires"):
        gained = leg.fatigue(dice)
    else:
        gained = Figure(0, (Reason("columns.march_is_free"),))
    state = replace(who.state, day=leg.after, long=who.state.long + gained.value)
    return state, [*leg.why, *gained.why]


def _sleep(who: ColumnsAdventurer, sleep: Sleep) -> Played:
    hours_needed = who.house_rule("good_night_hours")
    state, why = _breather(who.state)
    waking = wake(state.night, sleep, hours_needed)
    state = state.woken(sleep, waking)
    why.append(waking.why)
    if waking.good:
        state, recovery = _recover(who, state)
        return state, why + recovery
    hours_lost = math.floor(hours_needed - waking.night.hours)
    rate = who.house_rule("lost_sleep_per_hour")
    if sleep.interrupted or hours_lost <= 0 or not rate:
        return state, why
    why.append(Reason("columns.lost_sleep", count=hours_lost, rate=rate, points=hours_lost * rate))
    return replace(state, long=state.long + hours_lost * rate), why


def _recover(who: ColumnsAdventurer, state: State) -> Played:
    rate, fys = who.house_rule("recovery_per_fys"), who.price("fys", who.characteristics.fys)
    ready = state.long if who.house_rule("first_night_recovers") else state.settled
    points = min(rate * fys, ready)
    why = []
    if state.long:
        why.append(Reason("columns.slept_off", rate=rate, fys=fys, most=rate * fys, points=points))
    if ready < state.long:
        why.append(Reason("columns.first_night", points=state.long - ready))
    return replace(state, long=state.long - points, settled=state.long - points), why
