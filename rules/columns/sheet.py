"""The figures on a columns sheet."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from typing import get_args

from rules.columns import prices, rolls
from rules.columns.character import Action, ColumnsAdventurer
from rules.columns.fights import going_down
from rules.columns.grid import Grid, columns
from rules.columns.play import MAGIC_DEFENCE_PRICE, play, routine_is_due, routine_price
from rules.columns.skills import ColumnsSkill
from rules.columns.steps import name_actions
from rules.dice import Dice
from rules.effect import Effect
from rules.fights import FreshRound
from rules.forecasts import MOST_ROUNDS, after, rounds_until
from rules.gear import Gear
from rules.reasons import Figure, Reason
from rules.sheet import Band, Sheet, price_hint
from rules.skills import Skill
from rules.steps import EndRound

PricedAction = tuple[Action, Reason, Figure]

COMMON_POWERS = range(1, 7)
COMMON_ROUTINES: tuple[tuple[Action, ...], ...] = (
    ("attack", "parry"),
    ("attack", "dodge"),
    ("two_handed",),
    ("attack",),
)


@dataclass(frozen=True)
class RoutineOffer:
    actions: tuple[Action, ...]
    name: Reason
    price: int


class ColumnsSheet(Sheet):
    TIRED_AT = -2
    SPENT_AT = -4
    magic_defence_price = MAGIC_DEFENCE_PRICE

    def __init__(self, who: ColumnsAdventurer) -> None:
        super().__init__(who.gear.carried_load)
        self.who = who
        self.state = who.state

    @property
    def gear(self) -> Gear:
        return self.who.gear

    @cached_property
    def columns(self) -> Figure:
        scores, rounding = self.who.characteristics, self.who.house_rules.column_rounding
        return columns(scores.fys, scores.psy, scores.people, rounding)

    @cached_property
    def bm(self) -> Figure:
        return prices.load_modifier(self.who, self.carried)

    @cached_property
    def grid(self) -> Grid:
        penalties = self.who.house_rules.row_penalties
        return Grid(self.columns.value, penalties, self.state.long, self.state.short)

    @property
    def fatigue(self) -> dict[str, int]:
        return {"long": self.state.long, "short": self.state.short}

    def penalty_at(self, total: int) -> int:
        return self.grid.penalty_at(total)

    def penalty_reason(self, penalty: int) -> Reason:
        return Reason("columns.penalty", penalty=penalty)

    @property
    def waiting(self) -> int:
        if self.who.house_rules.first_night_recovers:
            return 0
        return self.state.long - self.state.settled

    @property
    def build(self) -> Reason:
        return Reason("columns.build", count=self.columns.value, bm=self.bm.value)

    @property
    def recovery(self) -> list[Reason]:
        if not self.state.short:
            return []
        # A round that has had an action recovers nothing, so it is not one of those counted.
        resting = after(self.who, *going_down(self.state), FreshRound())
        rounds = rounds_until(resting, lambda later: not later.state.short)
        if rounds is None:
            return [Reason("forecast.many_rounds", most=MOST_ROUNDS)]
        return [Reason("columns.forecast.rounds", count=rounds)]

    @property
    def capacity(self) -> int:
        return self.grid.boxes

    @property
    def exhausted(self) -> bool:
        return self.total > self.capacity

    @property
    def amount(self) -> Reason:
        return Reason("columns.amount", total=self.total)

    @property
    def outlook(self) -> Reason:
        if self.exhausted:
            return Reason("columns.past_the_grid", count=self.total - self.capacity)
        if worse := self.grid.next_penalty:
            mark, penalty = worse
            return Reason("columns.to_penalty", count=mark - self.total, penalty=penalty)
        return Reason("columns.to_exhaustion", count=self.capacity + 1 - self.total)

    @property
    def why(self) -> tuple[Reason, ...]:
        why = [Reason("columns.total", total=self.total, **self.fatigue)]
        if self.exhausted:
            why.append(Reason("columns.exhausted", boxes=self.capacity, penalty=self.penalty))
        elif self.total:
            why.append(
                Reason(
                    "columns.row", count=self.grid.width, row=self.grid.row, penalty=self.penalty
                )
            )
        if worse := self.grid.next_penalty:
            why.append(Reason("columns.next_row", mark=worse[0], penalty=worse[1]))
        return *why, *self.columns.why, *self.bm.why

    @cached_property
    def bands(self) -> tuple[Band, ...]:
        return prices.bands(self.who)

    @property
    def band_edges(self) -> list[Fraction]:
        penalties = self.grid.penalties
        rows = range(1, len(penalties))
        return [Fraction(100 * n, len(penalties)) for n in rows if penalties[n] != penalties[n - 1]]

    @property
    def scale(self) -> list[tuple[Fraction, int]]:
        edges = pairwise([Fraction(0), *self.band_edges, Fraction(100)])
        penalties = dict.fromkeys(self.grid.penalties)
        return [
            ((start + end) / 2, each) for (start, end), each in zip(edges, penalties, strict=True)
        ]

    def load_effect(self, carried: Fraction) -> Reason:
        return Reason("columns.burden", bm=self._bm_at(carried))

    @property
    def burden_brief(self) -> Reason:
        return (
            Reason("columns.burden.brief", extra=-self.bm.value) if self.bm.value else self.burden
        )

    @property
    def room(self) -> Reason | None:
        return self._room_in(self.band)

    @property
    def shed(self) -> Reason | None:
        passed = [b.limit for b in self.bands if b.limit is not None and b.limit < self.carried]
        if not passed:
            return None
        saved = self._bm_at(passed[-1]) - self.bm.value
        return Reason("columns.shed", load=self.carried - passed[-1], saved=saved)

    def change_on_carrying(self, carried: Fraction) -> Reason:
        return self._change_to(self._bm_at(carried))

    def change_on_having(self, gear: Gear) -> Reason:
        return self._change_to(ColumnsSheet(replace(self.who, gear=gear)).bm.value)

    @property
    def heeds_pack(self) -> bool:
        return None not in (self.who.characteristics.bm, self.who.characteristics.bm_without_pack)

    def skill(self, skill: Skill) -> Figure:
        return skill.modified(
            Figure(self.penalty, (Reason("columns.modifier", loss=-self.penalty),))
        )

    def faces_needed(self, skill: Skill, modifier: int) -> list[Reason]:
        return rolls.faces_needed(self.chance(skill, modifier).value, skill.value)

    def skill_hint(self, skill: ColumnsSkill) -> Reason:
        if skill.action == "spell":
            return self.spell_hint
        return price_hint(prices.action_price(self.who, skill.action).value if skill.action else 0)

    @cached_property
    def actions(self) -> list[PricedAction]:
        return [
            (action, Reason(f"action.{action}"), prices.action_price(self.who, action))
            for action in get_args(Action)
        ]

    def beside(
        self, skills: Sequence[ColumnsSkill], places: int
    ) -> tuple[list[PricedAction], list[PricedAction]]:
        """The plain actions that fill the places that these skills leave over, and the others."""
        taken = {skill.action for skill in skills}
        on_show = [each for each in self.actions if each[0] not in taken][: places - len(skills)]
        return on_show, [each for each in self.actions if each not in on_show]

    @property
    def spells(self) -> list[tuple[int, int]]:
        return [(power, prices.spell_price(self.who, power).value) for power in COMMON_POWERS]

    @property
    def spell_surcharge(self) -> int:
        return prices.spell_price(self.who, 0).value

    @property
    def routine(self) -> RoutineOffer | None:
        return self._offer(self.state.routine) if self.state.routine else None

    @property
    def routines(self) -> list[RoutineOffer]:
        """The usual routines, and the character's own if it is none of them."""
        offered = dict.fromkeys((*COMMON_ROUTINES, self.state.last_routine))
        return [self._offer(actions) for actions in offered if actions]

    @property
    def spell_hint(self) -> Reason:
        if extra := self.spell_surcharge:
            return Reason("columns.hint.spell_and_load", extra=extra)
        return Reason("columns.hint.spell")

    @property
    def magic_defence_hint(self) -> Reason:
        return Reason("hint.costs_each_round", points=MAGIC_DEFENCE_PRICE)

    @property
    def breather_hint(self) -> Reason:
        return Reason("columns.hint.breather")

    @property
    def in_force(self) -> Reason | None:
        routine, defence = self.state.routine, self.state.magic_defence
        if not routine and not defence:
            return None
        price = routine_price(self.who, routine) + (MAGIC_DEFENCE_PRICE if defence else 0)
        what = "both" if routine and defence else "routine" if routine else "defence"
        return Reason(f"columns.in_force.{what}", actions=name_actions(routine), price=price)

    @property
    def is_awaited(self) -> bool:
        so_far = self.state.this_round
        return not (so_far.deeds or so_far.idle or self.state.routine)

    @property
    def this_round(self) -> Reason:
        if deeds := self.state.this_round.deeds_in_order:
            named = tuple(
                Reason("columns.times", action=name, times=times) if times > 1 else name
                for name, times in zip(name_actions(deeds), deeds.values(), strict=True)
            )
            return Reason("columns.routine", actions=named)
        if routine_is_due(self.state):
            return Reason("columns.round.routine")
        return Reason("columns.round.awaited" if self.is_awaited else "columns.round.idle")

    @property
    def this_round_detail(self) -> Reason:
        so_far = self.state.this_round
        if so_far.deeds:
            return Reason("change.cost", points=so_far.marks) if so_far.marks else price_hint(0)
        if routine_is_due(self.state):
            actions = name_actions(self.state.routine)
            return Reason("columns.round.routine_price", actions=actions, price=self.round_end)
        if self.state.magic_defence:
            return Reason("columns.round.defence", price=self.round_end)
        if self.round_change < 0:
            return Reason("columns.round.would_recover", marks=-self.round_change)
        return self.round_end

    @cached_property
    def round_change(self) -> int:
        ended, _ = play(self.who, EndRound(), Dice.lowest())
        return ended.short - self.state.short

    @property
    def round_end(self) -> Reason:
        if self.round_change < 0:
            return Reason("columns.hint.recover", marks=-self.round_change)
        return price_hint(self.round_change)

    def gauge(self, latest: Effect | None) -> Grid:
        if latest is None:
            return self.grid
        return replace(self.grid, fresh_long=max(0, latest.long), fresh_short=max(0, latest.short))

    def summary(self) -> dict[str, int | bool]:
        return {
            "columns": self.columns.value,
            "bm": self.bm.value,
            "short": self.state.short,
            "long": self.state.long,
            "total": self.total,
            "penalty": self.penalty,
            "exhausted": self.exhausted,
        }

    def _change_to(self, bm: int) -> Reason:
        if bm == self.bm.value:
            return Reason("hint.no_change")
        return Reason("columns.hint.moving", before=self.bm.value, after=bm)

    def _bm_at(self, carried: Fraction) -> int:
        return prices.load_modifier(self.who, carried).value

    def _offer(self, actions: tuple[Action, ...]) -> RoutineOffer:
        name = Reason("columns.routine", actions=name_actions(actions))
        return RoutineOffer(actions, name, routine_price(self.who, actions))
