"""The journey page: what to do today, the forecast for each camp, and the route."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from django.utils.translation import gettext as _

from characters.models import Character, Journey, Party
from characters.pages import undo
from characters.pages.calendar import distance_of
from characters.pages.screens import Screen
from characters.pages.undo import UndoButton
from characters.services import camps, journeys, travellers
from characters.services.batches import Scene
from characters.services.journeys import Foreseen
from rules.camps import Share
from rules.journeys import River, describe
from rules.nights import NightSoFar, wake
from rules.odds import Range
from rules.preview import try_out
from rules.reasons import Reason
from rules.steps import Step
from rules.wording.quantities import say_km

LEGS_SHOWN_BEHIND = 5
MOST_DAYS_ALL_LABELLED = 9  # a longer chart labels every fifth day

NextStep = Literal["fight", "sleep", "cross", "walk", "camp", "arrived"]


@dataclass(frozen=True, kw_only=True)
class Today:
    next_step: NextStep
    day: int
    distance: str
    dice: list[tuple[Character, Reason]]  # those who need some for the next step
    may_camp: bool
    undo: UndoButton
    # The traveller who has done most since sleeping, and so limits today's stage.
    furthest_name: str
    furthest_road_km: Fraction


@dataclass(frozen=True)
class ForecastDay:
    number: int
    legs: list[Reason]
    camp: str
    penalties: list[Range]  # for each traveller


@dataclass(frozen=True)
class Whisker:
    """One day's range on a chart, in percent. Down is worse."""

    label: str
    x: Fraction
    least: Fraction
    average: Fraction
    most: Fraction


@dataclass(frozen=True)
class Traveller:
    name: str
    poor_night: Reason | None  # why the party's way of camping does not let them rest
    whiskers: list[Whisker]


@dataclass(frozen=True)
class Forecast:
    days_to_go: int
    days: list[ForecastDay]
    travellers: list[Traveller]
    worst: int  # the penalty at the foot of every chart


@dataclass(frozen=True)
class LegAhead:
    description: Reason
    is_editable: bool


@dataclass(frozen=True, kw_only=True)
class JourneyPage:
    screen: Screen
    party: Party
    plan: Journey
    today: Today | None  # None until there is a route
    forecast: Forecast | None
    behind: list[Reason]
    ahead: list[LegAhead]


def screen_of(party: Party) -> Screen:
    return Screen("journey", party.pk, party.version, "board")


def journey_of(scene: Scene, plan: Journey) -> JourneyPage:
    party, days = scene.party, journeys.foresee(scene, plan)
    behind, ahead = plan.route
    return JourneyPage(
        screen=screen_of(party),
        party=party,
        plan=plan,
        today=_today(scene, days[0] if days else None) if days or behind else None,
        forecast=_forecast(scene, days) if days else None,
        behind=[describe(leg) for leg in behind[-LEGS_SHOWN_BEHIND:]],
        ahead=[LegAhead(describe(leg), not isinstance(leg, River)) for leg in ahead],
    )


def _today(scene: Scene, first: Foreseen | None) -> Today:
    next_step = _next_step(scene.party, first)
    # When all have walked the same day to its end, no one has held the others back.
    is_uneven = len({each.state.day for each in travellers.travellers(scene)}) > 1
    furthest = travellers.furthest(scene) if next_step == "walk" or (first and is_uneven) else None
    return Today(
        next_step=next_step,
        day=first.day if first else scene.party.table.day,
        distance=distance_of(first.stage) if first else "",
        dice=_dice(scene, first, next_step),
        may_camp=next_step != "fight",
        undo=undo.of_party(scene.party),
        furthest_name=furthest.name if furthest else "",
        furthest_road_km=furthest.state.day.road_km if furthest else Fraction(),
    )


def _next_step(party: Party, first: Foreseen | None) -> NextStep:
    if party.table.fight:
        return "fight"
    if party.table.is_night_broken:
        return "sleep"
    if first is None:
        return "arrived"
    if not first.stage.legs:
        return "camp"
    return "cross" if first.stage.is_crossing else "walk"


def _dice(
    scene: Scene, first: Foreseen | None, next_step: NextStep
) -> list[tuple[Character, Reason]]:
    steps: dict[Character, Sequence[Step]] = {}
    if next_step == "sleep":
        steps = {move.character: [move.step] for move in camps.sleep_left(scene)}
    elif next_step == "walk" and first:
        steps = dict.fromkeys(travellers.travellers(scene), first.stage.in_brief)
    needed = {each: try_out(each.adventurer, steps[each]).dice for each in steps}
    return [(character, dice) for character, dice in needed.items() if dice]


def _forecast(scene: Scene, days: list[Foreseen]) -> Forecast:
    worst = min([-1, *(penalty.most for day in days for penalty in day.penalties)])
    shares, needed = camps.usual_shares(scene, tonight=False), scene.party.hours_needed
    going = [
        Traveller(each.name, _poor_night(shares.get(each), needed), _whiskers(days, place, worst))
        for place, each in enumerate(travellers.travellers(scene))
    ]
    rows = [
        ForecastDay(day.day, [describe(leg) for leg in day.stage.legs], _camp(day), day.penalties)
        for day in days
    ]
    return Forecast(sum(bool(day.stage.legs) for day in days), rows, going, worst)


def _poor_night(share: Share | None, hours_needed: int) -> Reason | None:
    if share is None:
        return Reason("camp.left_out")
    night = wake(NightSoFar(), share.sleep, hours_needed)
    return None if night.good else night.why


def _camp(day: Foreseen) -> str:
    if not day.stage.legs:
        return _("No more travel today")
    if day.stage.stops_at_river:
        return _("Camp at the river")
    if day.stage.ends_at:
        return _("Camp at %(place)s") % {"place": day.stage.ends_at}
    if day.stage.is_crossing:
        return _("Camp on the far bank")
    return _("Camp %(distance)s from here") % {"distance": say_km(day.km)}


def _whiskers(days: list[Foreseen], traveller: int, worst: int) -> list[Whisker]:
    depth, whiskers = Fraction(100, worst), []
    for place, day in enumerate(days):
        penalty = day.penalties[traveller]
        is_labelled = len(days) <= MOST_DAYS_ALL_LABELLED or place == 0 or (place + 1) % 5 == 0
        whiskers.append(
            Whisker(
                label=str(day.day) if is_labelled else "",
                x=Fraction(100 * place + 50, len(days)),
                least=depth * penalty.least,
                average=depth * round(penalty.average, 2),
                most=depth * penalty.most,
            )
        )
    return whiskers
