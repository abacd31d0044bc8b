"""Hit points: damage and healing. Neither is an action, and damage gives no penalty."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Annotated, Any, Generic, Literal, TypeVar

from pydantic import StrictBool

from rules.counters import Counters
from rules.reasons import Reason, Refused
from rules.schema import Whole
from rules.steps import Count, Step

S = TypeVar("S", bound=Counters)

FullHitPoints = Annotated[int | None, Whole(1, 1000)]
ArmourPoints = Annotated[int | None, Whole(0, 1000)]


class Hurt(Step):
    do: Literal["hurt"] = "hurt"
    points: Count  # what the armour has let through
    armour: ArmourPoints = None  # what it has stopped, for the log
    puts_down: StrictBool | None = None  # at 0 hit points, as for an NPC

    site_fields = ("armour", "puts_down")

    @property
    def title(self) -> Reason:
        return Reason("step.hurt", points=self.points)


class Heal(Step):
    do: Literal["heal"] = "heal"
    points: Count
    natural: StrictBool = False

    def title_given(self, why: Iterable[Reason]) -> Reason:
        """Names the points that were healed, which may be fewer than those on offer."""
        fewer = next((each for each in why if each.code == "wounds.little_to_heal"), None)
        return Reason("step.heal", **fewer.values) if fewer else self.title

    def dump(self) -> dict[str, Any]:
        """Healing by drugs or magic is stored as the first release stored all healing."""
        return self.model_dump(mode="json", exclude=None if self.natural else {"natural"})


@dataclass(frozen=True)
class HitPoints:
    full: int
    left: int

    @property
    def result(self) -> Reason:
        return Reason("result.hit_points", left=self.left, full=self.full)


@dataclass(frozen=True)
class Healing(Generic[S]):
    state: S
    points: int  # really taken away or, with no hit points, all that were given
    gets_up: bool
    why: list[Reason]


def hurt(state: S, full: int, step: Hurt) -> tuple[S, bool, list[Reason]]:
    """The state, whether the character now goes down, and why. `full` is 0 for no hit points."""
    require_hit_points(full)
    state = replace(state, damage=state.damage + step.points)
    now = HitPoints(full, full - state.damage)
    why = [now.result]
    if step.armour:
        why.append(through_armour(step.points + step.armour, step.armour))
    return state, bool(step.puts_down and now.left <= 0 and not state.down), why


def heal(state: S, full: int, step: Heal) -> Healing[S]:
    points = min(step.points, state.damage)
    after = replace(state, damage=state.damage - points)
    if not full:
        return Healing(after, step.points, gets_up=False, why=[])
    now = HitPoints(full, full - after.damage)
    why = [now.result]
    if points < step.points:
        why.append(Reason("wounds.little_to_heal", points=points))
    return Healing(after, points, bool(state.down and now.left - points <= 0 < now.left), why)


def require_hit_points(full: int) -> None:
    if not full:
        raise Refused(Reason("wounds.no_hit_points"))


def through_armour(damage: int, armour: int) -> Reason:
    return Reason("wounds.armour", damage=damage, armour=armour, points=max(0, damage - armour))
