"""What describes a RuneQuest character."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Literal

from pydantic import Field

from rules.counters import Counters
from rules.reasons import Reason, Refused
from rules.runequest.vocabulary import kind_suggested, likelier_kind
from rules.schema import Characteristic, HouseNumber, NightHours, Schema, Whole
from rules.skills import Skill
from rules.system import Adventurer
from rules.wounds import ArmourPoints, FullHitPoints

ROUNDS_PER_TICK = 15

Stance = Literal["strenuous", "sprint", "rest", "light"]
SkillKind = Literal["general", "magic", "dodge", "climb", "jump", "swim", "divine"]


class Characteristics(Schema):
    strength: Characteristic = Field(alias="str")
    con: Characteristic
    siz: Characteristic
    hp: FullHitPoints = None
    armour_points: ArmourPoints = None

    site_fields = ("armour_points",)


class RuneQuestSkill(Skill):
    kind: SkillKind = "general"

    guessed_fields = ("kind",)

    @classmethod
    def guess(
        cls, name: str, say: Callable[[Reason], str] | None = None, note: str = ""
    ) -> dict[str, str]:
        """So that ENC hampers "Rock climbing" as it does Climb."""
        kind = kind_suggested(name, note)
        return {"kind": kind} if kind else {}

    @property
    def doubt(self) -> Reason | None:
        likelier = likelier_kind(self.kind, self.name, self.note or "")
        if not likelier:
            return None
        return Reason(
            "reading.other_kind",
            kind=Reason(f"kind.{self.kind}"),
            likelier=Reason(f"kind.{likelier}"),
        )


class HouseRules(Schema):
    load_threshold: Literal["average", "as_printed"] = "average"
    load_points: Literal["all", "excess"] = "all"
    tick_rounding: Literal["last", "whole_sixes"] = "last"
    minimum_tick: HouseNumber = 0
    exhausted_at: Annotated[int, Whole(1, 1000)] = 100
    good_night_hours: NightHours = 6


@dataclass(frozen=True)
class State(Counters):
    stance: Stance = "light"
    count: int = 0  # strenuous rounds toward the next tick
    marching_hours: Fraction = Fraction()  # in the latest day that had any
    credit: Fraction = Fraction()  # rest toward the next recovery die
    set_aside: Stance | None = None  # what someone who is down gets back on getting up

    @property
    def measures(self) -> tuple[Fraction, ...]:
        return *super().measures, self.marching_hours, self.credit

    @property
    def recovery_price(self) -> Fraction:
        """The credit that one recovery die takes."""
        return max(self.marching_hours, Fraction(1))

    def check(self) -> None:
        super().check()
        Whole(0, ROUNDS_PER_TICK - 1).check(self.count)
        if self.credit >= self.recovery_price:  # a rest would have spent it on a die
            raise Refused(Reason("input.malformed"), "credit")


RuneQuester = Adventurer[Characteristics, HouseRules, State]
