"""The steps that every game system has."""

from fractions import Fraction
from typing import Annotated, ClassVar, Literal, Self

from pydantic import StrictBool, model_validator

from rules.gear import ROLES, Gear, Hold, Role
from rules.reasons import Reason, Refused
from rules.schema import MAX_NAME, Amount, Duration, OneOf, Schema, Text, Whole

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

    @property
    def effort(self) -> int:
        """About how much work playing it may take, where most steps take 1."""
        return 1


class EndRound(Step):
    do: Literal["end_round"] = "end_round"
    count: Count = 1

    @property
    def title(self) -> Reason:
        return super().title if self.count == 1 else Reason("step.end_rounds", count=self.count)

    @property
    def effort(self) -> int:
        return 1 + self.count // 20  # each round may roll a die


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

    @property
    def title(self) -> Reason:
        return Reason("step.broken_sleep" if self.interrupted else "step.sleep", hours=self.hours)


class Adjust(Step):
    do: Literal["adjust"] = "adjust"
    short: Correction = 0
    long: Correction = 0


class MoveItem(Step):
    """One of its fields says what to move."""

    item: Annotated[str | None, Text(MAX_NAME)] = None  # its name in a scenario, its id on a sheet
    role: Annotated[Role | None, OneOf(ROLES)] = None
    # The item key of the container that stands in for a pack while none is marked
    unmarked: Annotated[str | None, Text(MAX_NAME)] = None

    site_fields: ClassVar[tuple[str, ...]] = ("unmarked",)

    @model_validator(mode="after")
    def _says_it_once(self) -> Self:
        if sum(value is not None for name, value in self if name != "do") != 1:
            raise Refused(Reason("gear.item_or_role"))
        return self

    def keys_in(self, gear: Gear) -> list[str]:
        """The item keys of what it moves. What is at home is out of a role's reach."""
        if key := self.item or self.unmarked:
            return [gear.find(key).key]
        if self.role in gear.roles:
            return [each.item.key for each in gear.at_hand if each.item.role == self.role]
        raise Refused(Reason("gear.no_role", role=Reason(f"role.{self.role}")))

    def hold_after(self, hold: Hold) -> Hold:
        raise NotImplementedError

    def applied_to(self, gear: Gear) -> Gear:
        items = (gear.items[key] for key in self.keys_in(gear))
        return gear.with_holds({item.key: self.hold_after(item.hold) for item in items})

    def title_in(self, gear: Gear) -> Reason:
        if self.role:
            return Reason(f"step.{self.do}.{self.role}")
        (key,) = self.keys_in(gear)
        return Reason(f"step.{self.do}", item=gear.items[key].name)


class Drop(MoveItem):
    do: Literal["drop"] = "drop"

    def hold_after(self, hold: Hold) -> Hold:
        """What has been dropped by name stays so."""
        return "dropped" if self.item or hold == "dropped" else "taken_off"


class PickUp(MoveItem):
    do: Literal["pick_up"] = "pick_up"
    # Only what Drop pack or a waking took off: all of that, or what has one role
    taken_off: Annotated[str | None, OneOf(("all", *ROLES))] = None

    site_fields = ("unmarked", "taken_off")

    def keys_in(self, gear: Gear) -> list[str]:
        if not self.taken_off:
            return super().keys_in(gear)
        off = (each.item for each in gear.at_hand if each.item.hold == "taken_off")
        if keys := [item.key for item in off if self.taken_off in ("all", item.role)]:
            return keys
        raise Refused(Reason("gear.nothing_taken_off"))

    def hold_after(self, hold: Hold) -> Hold:
        return "held"

    def title_in(self, gear: Gear) -> Reason:
        if not self.taken_off:
            return super().title_in(gear)
        role, *others = {gear.items[key].role or "pack" for key in self.keys_in(gear)}
        return Reason(f"step.pick_up.{'both' if others else role}")


COMMON_STEPS = (EndRound, Breather, March, Toil, Sleep, Adjust, Drop, PickUp)
