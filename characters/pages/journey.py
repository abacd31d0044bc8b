"""The journey page: what to do today, the forecast for each camp, and the route."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from django.utils.translation import gettext as _

from characters.models import Character, Journey, Party
from characters.pages import undo
from characters.pages.screens import Screen
from characters.pages.undo import UndoButton
from characters.services import journeys
from characters.services.batches import Scene
from characters.services.journeys import Foreseen
from rules.journeys import River, describe
from rules.nights import NightSoFar, wake
from rules.odds import Range
from rules.reasons import Reason
from rules.wording.quantities import say_km

LEGS_SHOWN_BEHIND = 5
MOST_DAYS_ALL_LABELLED = 9  # a longer chart labels every fifth day

NextStep = Literal["fight", "sleep", "cross", "walk", "camp", "arrived"]


@dataclass(frozen=True, kw_only=True)
class Today:
    next_step: NextStep
    day: int
    km: Fraction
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


def journey_of(party: Party, plan: Journey) -> JourneyPage:
    scene = Scene.of(party)
    days = journeys.foresee(scene, plan)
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
    furthest = max(journeys.not_about_to_sleep(scene), key=_road_km_today, default=None)
    return Today(
        next_step=next_step,
        day=first.day if first else scene.party.table.day,
        km=first.stage.km if first else Fraction(),
        may_camp=next_step not in ("fight", "sleep"),
        undo=undo.of_party(scene.party),
        furthest_name=furthest.name if furthest else "",
        furthest_road_km=_road_km_today(furthest) if furthest and first else Fraction(),
    )


def _next_step(party: Party, first: Foreseen | None) -> NextStep:
    if party.table.fight:
        return "fight"
    if party.table.sleep_left:
        return "sleep"
    if first is None:
        return "arrived"
    if not first.stage.legs:
        return "camp"
    return "cross" if first.stage.is_crossing else "walk"


def _road_km_today(character: Character) -> Fraction:
    return Fraction(character.adventurer.state.day.road_km)


def _forecast(scene: Scene, days: list[Foreseen]) -> Forecast:
    worst = min([-1, *(penalty.most for day in days for penalty in day.penalties)])
    going = zip(journeys.travellers(scene), journeys.nights(scene), strict=True)
    travellers = []
    for place, (character, share) in enumerate(going):
        night = wake(NightSoFar(), share.sleep, scene.party.hours_needed)
        whiskers = _whiskers(days, place, worst)
        travellers.append(Traveller(character.name, None if night.good else night.why, whiskers))
    rows = [
        ForecastDay(day.day, [describe(leg) for leg in day.stage.legs], _camp(day), day.penalties)
        for day in days
    ]
    return Forecast(sum(bool(day.stage.legs) for day in days), rows, travellers, worst)


def _camp(day: Foreseen) -> str:
    if not day.stage.legs:
        return _("No more travel today")
    if day.stage.stops_at_river:
        return _("Camp at the river")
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
