"""The figures on a RuneQuest sheet."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from rules.dice import Dice
from rules.effect import Effect
from rules.gear import Gear
from rules.reasons import Figure, Reason
from rules.runequest import encumbrance, rolls
from rules.runequest.character import RuneQuester, RuneQuestSkill, SkillKind, Stance
from rules.runequest.play import REST_DIE, ROUNDS_PER_TICK, play
from rules.runequest.recovery import recovery
from rules.sheet import Band, Sheet, Stretch, price_hint
from rules.steps import EndRound

DIVINE_MAGIC = 95
POINTS_PER_ENC_STEP: dict[SkillKind, int] = {"dodge": 1, "climb": 3, "jump": 3, "swim": 5}


@dataclass(frozen=True)
class Count:
    """The way to the next tick."""

    rounds: tuple[bool, ...]
    next_tick: Stretch


class RuneQuestSheet(Sheet):
    TIRED_AT = -10
    SPENT_AT = -30

    def __init__(self, who: RuneQuester) -> None:
        super().__init__(who.gear.carried_load)
        self.who = who
        self.state = who.state

    @property
    def gear(self) -> Gear:
        return self.who.gear

    @cached_property
    def load(self) -> Figure:
        return encumbrance.load_points(self.who, self.carried)

    @cached_property
    def tick(self) -> Figure:
        return encumbrance.tick(self.who, self.carried)

    @property
    def fatigue(self) -> dict[str, int]:
        return {"load": self.load.value, "long": self.state.long, "short": self.state.short}

    def penalty_at(self, total: int) -> int:
        return -total

    def penalty_reason(self, penalty: int) -> Reason:
        return Reason("runequest.penalty", penalty=penalty)

    @property
    def build(self) -> Reason:
        return self.burden

    @property
    def recovery(self) -> list[Reason]:
        return recovery(self.state)

    @property
    def capacity(self) -> int:
        return self.who.house_rules.exhausted_at

    @property
    def exhausted(self) -> bool:
        return self.total >= self.capacity

    @property
    def amount(self) -> Reason:
        return Reason("runequest.amount", total=self.total)

    @property
    def outlook(self) -> Reason:
        if self.state.stance == "rest" and self.state.short:
            best = self._penalty_with(-self.state.short)
            return Reason("runequest.outlook.resting", penalty=best)
        if self.state.stance in ("rest", "light"):
            return Reason("runequest.outlook.steady")
        if not self.tick.value:
            return Reason("runequest.outlook.never")
        left = 1 if self.state.stance == "sprint" else ROUNDS_PER_TICK - self.state.count
        return Reason(
            "runequest.next_tick", penalty=self._penalty_with(self.tick.value), count=left
        )

    @property
    def is_tiring(self) -> bool:
        """Whether going on in this stance will make the penalty worse."""
        return self.state.stance in ("strenuous", "sprint") and self.tick.value > 0

    @property
    def count_line(self) -> Reason:
        return Reason("runequest.count", count=self.state.count, of=ROUNDS_PER_TICK)

    @property
    def why(self) -> tuple[Reason, ...]:
        total = Reason("runequest.total", total=self.total, limit=self.capacity, **self.fatigue)
        when = Reason("runequest.tick.when", rounds=ROUNDS_PER_TICK)
        return total, *self.load.why, *self.tick.why, when

    @cached_property
    def bands(self) -> tuple[Band, ...]:
        return encumbrance.bands(self.who)

    def load_effect(self, carried: Fraction) -> Reason:
        return Reason(
            "runequest.burden",
            points=encumbrance.load_points(self.who, carried).value,
            tick=encumbrance.tick(self.who, carried).value,
        )

    @property
    def burden_brief(self) -> Reason:
        if not self.load.value:
            return Reason("runequest.band.free")
        return Reason("runequest.burden.brief", penalty=self.penalty_reason(-self.load.value))

    @property
    def room(self) -> Reason | None:
        """Only up to the first threshold. Above it, every few ENC make things worse."""
        return self._room_in(self.bands[0])

    @property
    def shed(self) -> Reason | None:
        if not self.load.value:
            return None
        limit, _ = encumbrance.threshold(self.who)
        penalty = self.penalty_reason(-self.load.value)
        return Reason("runequest.shed", load=self.carried - limit, penalty=penalty)

    def change_on_carrying(self, carried: Fraction) -> Reason:
        if points := encumbrance.load_points(self.who, carried).value - self.load.value:
            before, after = self._penalty_with(0), self._penalty_with(points)
            return Reason("runequest.hint.moving", before=before, after=after)
        if points := encumbrance.tick(self.who, carried).value - self.tick.value:
            return Reason("runequest.hint.faster" if points > 0 else "runequest.hint.slower")
        return Reason("hint.no_change")

    def skill(self, skill: RuneQuestSkill) -> Figure:
        if skill.kind == "divine":
            return Figure(DIVINE_MAGIC, (Reason("runequest.divine", value=DIVINE_MAGIC),))
        return skill.modified(self.modifier(skill.kind))

    def chance(self, skill: RuneQuestSkill, modifier: int) -> Figure:
        return super().chance(skill, 0 if skill.kind == "divine" else modifier)

    def faces_needed(self, skill: RuneQuestSkill, modifier: int) -> list[Reason]:
        return rolls.faces_needed(self.chance(skill, modifier).value)

    def skill_hint(self, skill: RuneQuestSkill) -> Reason:
        chance = self.skill(skill).value
        special, critical = rolls.special_up_to(chance), rolls.critical_up_to(chance)
        if special <= critical:
            return Reason("roll.hint.critical", critical=critical)
        return Reason("roll.hint", special=special, critical=critical)

    def modifier(self, kind: SkillKind) -> Figure:
        if kind not in POINTS_PER_ENC_STEP:
            return Figure(self.penalty, (Reason("runequest.modifier", total=self.total),))
        steps = encumbrance.enc_steps(self.who)
        each = POINTS_PER_ENC_STEP[kind]
        value = self.penalty - each * steps.value
        why = Reason(
            "runequest.hampered", total=self.total, each=each, steps=steps.value, value=value
        )
        return Figure(value, (why, *steps.why))

    @property
    def modifiers(self) -> list[tuple[Reason, Figure]]:
        """The skills that ENC hampers, whether or not the player has listed them."""
        return [(Reason(f"kind.{kind}"), self.modifier(kind)) for kind in POINTS_PER_ENC_STEP]

    @property
    def enc_losses(self) -> list[tuple[Reason, int]]:
        """The part of those modifiers that stays the same as the character tires."""
        return [(name, figure.value - self.penalty) for name, figure in self.modifiers]

    @property
    def stances(self) -> list[tuple[Stance, Reason, Reason]]:
        points = self.tick.value
        hints: dict[Stance, Reason] = {
            "strenuous": Reason("runequest.hint.strenuous" if points else "hint.no_cost"),
            "sprint": price_hint(points),
            "rest": Reason("runequest.hint.rest", most=REST_DIE - 1),
            "light": price_hint(0),
        }
        return [(stance, Reason(f"stance.{stance}"), hint) for stance, hint in hints.items()]

    @property
    def held(self) -> Stance:
        return self.state.stance

    @property
    def this_round(self) -> Reason:
        return Reason(f"stance.{self.state.stance}")

    @property
    def this_round_detail(self) -> Reason:
        if self.state.stance == "strenuous":
            return self.count_line
        if self.round_change < 0:
            return Reason("runequest.round.would_recover", most=-self.round_change)
        if self.round_change > 0:
            return Reason("hint.costs_each_round", points=self.round_change)
        return price_hint(0)

    @property
    def in_force(self) -> Reason | None:
        stance, points = self.state.stance, self.tick.value
        if stance == "light":
            return None
        if stance == "rest":
            return Reason("runequest.in_force.rest", most=REST_DIE - 1)
        if not points:
            return Reason("runequest.in_force.free", stance=self.this_round)
        return Reason(f"runequest.in_force.{stance}", points=points, of=ROUNDS_PER_TICK)

    @property
    def breather_hint(self) -> Reason:
        return Reason("runequest.hint.breather")

    @cached_property
    def round_change(self) -> int:
        ended, _ = play(self.who, EndRound(), Dice.highest())
        return ended.short - self.state.short

    @property
    def round_end(self) -> Reason:
        if self.round_change < 0:
            return Reason("runequest.hint.rest", most=-self.round_change)
        return price_hint(self.round_change)

    def gauge(self, latest: Effect | None) -> Count:
        filled = min(self.total, self.capacity)
        coming = min(self.tick.value, self.capacity - filled)
        return Count(
            rounds=tuple(place < self.state.count for place in range(ROUNDS_PER_TICK)),
            next_tick=Stretch("next", self.percent(filled), self.percent(coming)),
        )

    def summary(self) -> dict[str, int | bool]:
        return {
            "load": self.load.value,
            "short": self.state.short,
            "long": self.state.long,
            "total": self.total,
            "penalty": self.penalty,
            "exhausted": self.exhausted,
        }

    def _penalty_with(self, points: int) -> Reason:
        """The penalty if the total were that much higher."""
        return self.penalty_reason(self.penalty_at(self.total + points))
