"""The steps that every game system has."""

from fractions import Fraction
from typing import Annotated, ClassVar, Literal

from pydantic import StrictBool

from rules.reasons import Reason
from rules.schema import MAX_NAME, Amount, Duration, Name, Schema, Text, Whole

COUNT = Whole(1, 1000)
Count = Annotated[int, COUNT]
Hours = Annotated[Fraction, Duration(24, zero_allowed=False)]
MAX_CORRECTION = 1000
Correction = Annotated[int, Whole(-MAX_CORRECTION, MAX_CORRECTION)]

Ground = Literal["road", "good_path", "easy_open", "poor_road", "path", "open", "rough"]
Vegetation = Literal["none", "light", "medium", "dense"]
Relief = Literal["flat", "hills", "mountains"]


class Step(Schema):
    """One thing that happens to a character."""

    do: str

    is_site_only: ClassVar[bool] = False  # scenario files do not have it

    @classmethod
    def name(cls) -> str:
        return str(cls.model_fields["do"].default)

    @property
    def title(self) -> Reason:
        numbers = {name: value for name, value in self if type(value) in (int, Fraction)}
        return Reason(f"step.{self.do}", **numbers)


class EndRound(Step):
    do: Literal["end_round"] = "end_round"
    count: Count = 1

    @property
    def title(self) -> Reason:
        return super().title if self.count == 1 else Reason("step.end_rounds", count=self.count)


class Breather(Step):
    do: Literal["breather"] = "breather"


class March(Step):
    do: Literal["march"] = "march"
    km: Annotated[Fraction, Amount(1000, zero_allowed=False)]
    ground: Ground = "road"
    vegetation: Vegetation = "none"
    relief: Relief = "flat"
    mounted: StrictBool = False
    hours: Annotated[Fraction | None, Duration(24, zero_allowed=False)] = None
    to: Annotated[str | None, Text(MAX_NAME)] = None  # where it ends, for a party's march or leg

    site_fields = ("to",)

    @property
    def title(self) -> Reason:
        return Reason("step.ride" if self.mounted else "step.march", km=self.km)


class Toil(Step):
    do: Literal["toil"] = "toil"
    hours: Hours


class Sleep(Step):
    do: Literal["sleep"] = "sleep"
    hours: Annotated[Fraction, Duration(24)] = Fraction(8)
    interrupted: StrictBool = False
    in_armour: StrictBool = False
    hungry: StrictBool = False
    extreme_temperature: StrictBool = False
    ahead_of_party: StrictBool | None = None  # on a member's own sheet, before the party's night

    site_fields = ("ahead_of_party",)


class Adjust(Step):
    do: Literal["adjust"] = "adjust"
    short: Correction = 0
    long: Correction = 0


class MoveItem(Step):
    """`item` is the item's key: its name in a scenario, its id on a sheet."""

    item: Name


class Drop(MoveItem):
    do: Literal["drop"] = "drop"


class PickUp(MoveItem):
    do: Literal["pick_up"] = "pick_up"


COMMON_STEPS = (EndRound, Breather, March, Toil, Sleep, Adjust, Drop, PickUp)
