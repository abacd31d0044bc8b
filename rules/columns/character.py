"""What describes a character under the columns rules."""

from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise
from typing import Annotated, Literal, get_args

from pydantic import Field, StrictBool, field_validator

from rules.counters import Counters
from rules.reasons import Reason, Refused
from rules.schema import Amount, Characteristic, HouseNumber, NightHours, Schema, Whole
from rules.system import Adventurer
from rules.wounds import ArmourPoints, FullHitPoints

People = Literal["human", "elf", "hobbit", "dwarf", "orc", "other"]
Action = Literal["attack", "parry", "dodge", "two_handed", "other"]
Deed = Action | Literal["spell"]
DEEDS: tuple[Deed, ...] = (*get_args(Action), "spell")  # stored rolls depend on this order
MAX_ROUTINE = 6
BM = Whole(-20, 0)
RowPenalty = Annotated[int, Whole(-100, 0)]
BmBand = tuple[Annotated[Fraction, Amount(1000)], Annotated[int, BM]]


class Characteristics(Schema):
    fys: Characteristic
    psy: Characteristic
    sty: Characteristic
    people: People = "human"
    bm: Annotated[int | None, BM] = None
    bm_without_pack: Annotated[int | None, BM] = None
    hp: FullHitPoints = None
    armour_points: ArmourPoints = None

    site_fields = ("armour_points",)
    only_with = {"bm_without_pack": "bm"}


class Prices(Schema):
    attack: HouseNumber = 1
    parry: HouseNumber = 1
    dodge: HouseNumber = 2
    two_handed: HouseNumber = 2
    other: HouseNumber = 1


class HouseRules(Schema):
    column_rounding: Literal["nearest", "down", "up"] = "nearest"
    row_penalties: tuple[RowPenalty, ...] = Field(
        default=(0, 0, -1, -1, -2, -2, -3, -3, -4, -4, -5), min_length=1, max_length=30
    )
    prices: Prices = Prices()
    bm_on_spells: StrictBool = True
    bm_table: tuple[BmBand, ...] = Field(
        default=((Fraction(1), 0), (Fraction(3, 2), -1), (Fraction(2), -2), (Fraction(3), -3)),
        min_length=1,
        max_length=20,
    )
    march_tires: StrictBool = True
    good_night_hours: NightHours = 8
    recovery_per_fys: HouseNumber = 2
    lost_sleep_per_hour: HouseNumber = 1
    first_night_recovers: StrictBool = True

    @field_validator("row_penalties")
    @classmethod
    def _penalties_never_rise(cls, penalties: tuple[int, ...]) -> tuple[int, ...]:
        for row, (upper, lower) in enumerate(pairwise(penalties), start=2):
            if lower > upper:
                raise Refused(Reason("columns.penalties_rise", row=row))
        return penalties

    @field_validator("bm_table")
    @classmethod
    def _heavier_is_never_milder(cls, table: tuple[BmBand, ...]) -> tuple[BmBand, ...]:
        for (lighter, lighter_bm), (heavier, heavier_bm) in pairwise(table):
            if heavier <= lighter or heavier_bm > lighter_bm:
                raise Refused(Reason("columns.bm_table_order"))
        return table


@dataclass(frozen=True)
class Round:
    """The round so far. Deeds are counted, not listed, so that the state stays small."""

    deeds: dict[Deed, int] = field(default_factory=dict)
    marks: int = 0
    idle: bool = False
    by_skill: int = 0  # how many of the deeds were presses of a skill

    @property
    def deeds_in_order(self) -> dict[Deed, int]:
        """That of the buttons, since PostgreSQL does not keep the order of a JSON object's keys."""
        return {deed: self.deeds[deed] for deed in DEEDS if deed in self.deeds}


@dataclass(frozen=True)
class SetAside:
    """What someone who is down gets back on getting up."""

    routine: tuple[Action, ...] = ()
    magic_defence: bool = False


@dataclass(frozen=True)
class State(Counters):
    settled: int = 0  # the long-term fatigue (LU) that was left after the last good night
    routine: tuple[Action, ...] = ()
    last_routine: tuple[Action, ...] = ()  # kept after a breather, to be offered again
    magic_defence: bool = False
    this_round: Round = field(default_factory=Round)
    set_aside: SetAside | None = None

    @property
    def counts(self) -> tuple[int, ...]:
        so_far = self.this_round
        return *super().counts, so_far.marks, so_far.by_skill, *so_far.deeds.values()

    def check(self) -> None:
        super().check()
        Whole(0, self.long).check(self.settled)
        aside = self.set_aside or SetAside()
        routines = {
            "routine": self.routine,
            "last_routine": self.last_routine,
            "set_aside": aside.routine,
        }
        for name, actions in routines.items():
            if len(actions) > MAX_ROUTINE:
                raise Refused(Reason("input.too_many", most=MAX_ROUTINE), name)

    def usual(self, do: str, hours_needed: int = 8) -> dict[str, object]:
        if do == "routine":
            return {"actions": self.last_routine}
        return super().usual(do, hours_needed)


ColumnsAdventurer = Adventurer[Characteristics, HouseRules, State]
