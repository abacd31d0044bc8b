"""The one interface to a game system: play a step, and derive the sheet."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from operator import attrgetter
from typing import Any, Generic, Self, TypeVar

from pydantic import TypeAdapter

from rules import ceiling
from rules.counters import Counters
from rules.days import DAY_STEPS, RestDays
from rules.dice import Dice
from rules.effect import Effect
from rules.fights import FIGHT_STEPS, FightRules
from rules.gear import Gear
from rules.prices import Prices
from rules.reasons import Reason, Refused
from rules.schema import Schema
from rules.sheet import Sheet
from rules.skills import Skill
from rules.steps import EndRound, March, MoveItem, Sleep, Step, Toil
from rules.wounds import Heal, HitPoints

C = TypeVar("C", bound=Schema)
H = TypeVar("H", bound=Schema)
S = TypeVar("S", bound=Counters)

# Every system plays these besides its own `steps`, and only a party's actions take them.
PARTY_STEPS = FIGHT_STEPS | DAY_STEPS


# A party's name, and each member's name with a scenario.
ExampleParty = tuple[str, dict[str, Any]]


@dataclass(frozen=True)
class HandbookPart:
    """A system's own part of its rules page, worked out for one sample character."""

    characteristics: Mapping[str, object]
    load: Fraction
    examples: Mapping[str, Sequence[dict[str, Any]]]  # the steps of each worked example
    tables: Callable[[Any], dict[str, Any]]  # takes the sample `Adventurer`


@dataclass(frozen=True)
class System(Generic[C, H, S]):
    key: str  # names the system in URLs, files, stored rows and message codes
    characteristics: type[C]
    house_rules: type[H]
    state: type[S]
    skill: type[Skill]
    steps: tuple[type[Step], ...]
    rolled_steps: tuple[type[Step], ...]  # those that may need dice
    camp_steps: tuple[type[Step], ...]  # the ways to rest in camp, besides a night
    fights: FightRules
    play: Callable[[Adventurer[C, H, S], Step, Dice], tuple[S, Sequence[Reason]]]
    sheet: Callable[[Adventurer[C, H, S]], Sheet]
    good_night_hours: Callable[[H], int] = attrgetter("good_night_hours")
    healing_tires: bool = False  # unless it is natural
    average_score: int = 12  # what a new NPC's characteristics start at
    handbook: HandbookPart | None = None
    # For a rested character, findings that show what its own house rules do. See `rules.trials`.
    trials: Callable[[Adventurer[C, H, S]], Sequence[Reason]] = field(
        default=lambda who: (), kw_only=True
    )
    example_party: Callable[[], ExampleParty] | None = None
    # For an entry that stored no prices: those that its arithmetic shows.
    prices_in: Callable[[Step, Effect], dict[str, int]] = lambda step, effect: {}
    # What stat blocks call each characteristic: words in lower case, with `_` inside a phrase.
    stat_labels: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def events(self) -> dict[str, set[str]]:
        """What a log's chart marks, each with the names of the steps that count as it."""
        return {
            "fight": {EndRound.name(), *self.fights.strikable},
            "march": {March.name(), Toil.name()},
            "night": {Sleep.name(), RestDays.name()},
        }

    @cached_property
    def step_types(self) -> dict[str, type[Step]]:
        return {step.name(): step for step in self.steps}

    def parse_step(self, data: object) -> Step:
        if not isinstance(data, dict):
            raise Refused(Reason("input.object"))
        do = data.get("do")
        if not isinstance(do, str) or do not in self.step_types:
            raise Refused(Reason("input.choice", choices=", ".join(self.step_types)), "do")
        return self.step_types[do].parse(data)

    def read_step(self, stored: dict[str, Any]) -> Step:
        return (PARTY_STEPS.get(stored["do"]) or self.step_types[stored["do"]]).read(stored)

    def read_state(self, data: object) -> S:
        return self._state_adapter.validate_python(data)

    def write_state(self, state: S) -> Any:
        return self._state_adapter.dump_python(state, mode="json", exclude_defaults=True)

    @cached_property
    def _state_adapter(self) -> TypeAdapter[S]:
        return TypeAdapter(self.state)


@dataclass(frozen=True)
class Adventurer(Generic[C, H, S]):
    """A character as the rules see one: characteristics, house rules, gear and fatigue counters."""

    system: System[C, H, S]
    characteristics: C
    house_rules: H
    gear: Gear
    state: S
    prices: Prices | None = field(default=None, compare=False)  # while a step is being played
    # By name. A function, since only a roll needs the skills.
    find_skill: Callable[[str], Skill | None] = field(default=lambda name: None, compare=False)

    @cached_property
    def sheet(self) -> Sheet:
        return self.system.sheet(self)

    @property
    def hit_points(self) -> HitPoints | None:
        full: int | None = getattr(self.characteristics, "hp", None)
        return HitPoints(full, full - self.state.damage) if full else None

    @property
    def written_armour_points(self) -> int:
        return getattr(self.characteristics, "armour_points", None) or 0

    @property
    def armour_points(self) -> int:
        """Those that count now: none while all that is marked as armour is off."""
        return 0 if "armour" in self.gear.lacking else self.written_armour_points

    @property
    def can_be_healed(self) -> bool:
        """Where healing tires, it is recorded also for someone whose wounds are kept elsewhere."""
        return self.hit_points is not None or self.system.healing_tires

    def quote_hit_points(self) -> int:
        """The full hit points, as one of the step's prices. It is 0 if there are none."""
        return self.price("hp", self.hit_points.full if self.hit_points else 0)

    def play(self, step: Step, dice: Dice) -> tuple[Self, Effect]:
        if type(step) not in (*self.system.steps, *PARTY_STEPS.values()):
            raise Refused(Reason("input.choice", choices=", ".join(self.system.step_types)), "do")
        if isinstance(step, MoveItem):
            return self._move(step)
        prices = Prices()
        state, why = self.system.play(replace(self, prices=prices), step, dice)
        if dice.unused and dice.typed:
            why = [*why, Reason("remark.spare_dice", count=len(dice.unused))]
        after = replace(self, state=state)
        title = step.title_given(why) if isinstance(step, Heal) else step.title
        effect = self.effect_of_becoming(after, title, *why)
        return after, replace(effect, rolls=tuple(dice.rolls), typed=dice.typed, prices=prices.used)

    def price(self, name: str, today: int) -> int:
        """A step asks here for all that it takes from the gear, characteristics or house rules."""
        return self.prices.quote(name, int(today)) if self.prices else today

    def house_rule(self, name: str) -> int:
        return self.price(name, getattr(self.house_rules, name))

    def effect_of_becoming(self, after: Self, title: Reason, *why: Reason) -> Effect:
        return Effect(
            title,
            why,
            short=after.state.short - self.state.short,
            long=after.state.long - self.state.long,
            total=after.sheet.total - self.sheet.total,
            penalty=after.sheet.penalty - self.sheet.penalty,
        )

    def check_growth_to(self, after: Self) -> None:
        """Refuse a change that passes the ceiling, as the log would."""
        ceiling.check_growth(self.sheet.total, after.sheet.total)
        after.state.check_growth_from(self.state)

    def load_becoming(self, after: Self) -> Reason:
        before, now = self.gear.carried_load, after.gear.carried_load
        if before == now and self.sheet.burden == after.sheet.burden:
            return Reason("load.unchanged")
        if before == now:  # a pack can matter without weighing anything
            return Reason("load.effect_changed", effect=after.sheet.burden)
        return Reason("load.changed", before=before, after=now, effect=after.sheet.burden)

    def _move(self, step: MoveItem) -> tuple[Self, Effect]:
        after = replace(self, gear=step.applied_to(self.gear))
        why = [self.load_becoming(after)]
        if after.armour_points != self.armour_points:
            code = "armour.counts" if after.armour_points else "armour.does_not_count"
            why.append(Reason(code, points=self.written_armour_points))
        return after, self.effect_of_becoming(after, step.title_in(self.gear), *why)


AnySystem = System[Any, Any, Any]
AnyAdventurer = Adventurer[Any, Any, Any]
