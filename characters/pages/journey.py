"""What the journey page foresees."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from characters.models import Journey, Party
from characters.services import gm_undo, journeys
from characters.services.batches import Scene
from rules.journeys import River, describe
from rules.nights import Night, wake
from rules.odds import Range


@dataclass(frozen=True)
class Whisker:
    """One day's range on the chart, in percent. Down is worse."""

    x: Fraction
    least: Fraction
    average: Fraction
    most: Fraction


def forecast_context(party: Party, plan: Journey) -> dict[str, Any]:
    scene = Scene.of(party)
    days, going = journeys.foresee(scene, plan), journeys.travellers(scene)
    worst = min([-1, *(penalty.most for day in days for penalty in day.penalties)])
    nights = [wake(Night(), each.sleep, party.hours_needed) for each in journeys.nights(scene)]
    afoot = journeys.afoot(scene)
    furthest = max(afoot, key=lambda each: each.adventurer.state.day.road_km, default=None)
    behind, ahead = plan.route
    undo = gm_undo.next_to_undo(party)
    return {
        "party": party,
        "plan": plan,
        "behind": [describe(leg) for leg in behind[-5:]],
        "ahead": [(describe(leg), isinstance(leg, River)) for leg in ahead],
        "days": [(day, [describe(leg) for leg in day.stage.legs]) for day in days],
        "length": sum(bool(day.stage.legs) for day in days),
        "today": days[0] if days else None,
        "furthest": furthest,
        "travellers": going,
        "poor_nights": [(who, n.why) for who, n in zip(going, nights, strict=True) if not n.good],
        "worst": worst,
        "charts": [
            (character, _whiskers([day.penalties[place] for day in days], worst))
            for place, character in enumerate(going)
        ],
        "undo": undo,
        "undo_name": undo and gm_undo.name_of(undo),
    }


def _whiskers(penalties: list[Range], worst: int) -> list[Whisker]:
    depth = Fraction(100, worst)
    return [
        Whisker(
            Fraction(100 * place + 50, len(penalties)),
            *(depth * value for value in (each.least, round(each.average, 2), each.most)),
        )
        for place, each in enumerate(penalties)
    ]
