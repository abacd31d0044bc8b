"""The GM's plan for a journey."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from characters import access
from characters.forms.journey import LegForm, WalkForm
from characters.forms.schema import SchemaForm
from characters.models import Journey, Party
from characters.services import gm_undo, journeys
from characters.services.batches import Scene
from characters.views.gm import run
from characters.views.replies import ask, is_current, patch
from characters.views.requests import Request, attempt, form_view, posted
from rules.journeys import Effort, Leg, River, describe
from rules.nights import Night, wake
from rules.numbers import DECIMAL_PLACES
from rules.odds import Range


@dataclass(frozen=True)
class Whisker:
    """One day's range on the chart, in percent. Down is worse."""

    x: Fraction
    least: Fraction
    average: Fraction
    most: Fraction


@form_view
def journey(request: Request, pk: int) -> HttpResponse:
    party = access.own_party(request.user, pk)
    plan, stamp = journeys.plan_of(party), request.POST.get("stamp", "")

    def data_for(button: str) -> QueryDict | None:
        return request.POST if request.POST.get("press") == button else None

    adding = LegForm(data_for("add"), prefix="leg")
    effort = SchemaForm(Effort, data_for("effort"), initial=dict(plan.effort))
    walking = WalkForm(data_for("walk"))
    if (
        attempt(adding, lambda: _edit(request, party, lambda legs: legs.append(adding.parsed)))
        or attempt(effort, lambda: journeys.edit(request.user, pk, stamp, effort=effort.parsed))
        or attempt(
            walking,
            lambda: run(
                request,
                party,
                lambda scene: journeys.walk(scene, stamp, walking.cleaned_data["km"]),
            ),
        )
    ):
        return redirect(_page(party, "#legs" if adding.is_bound else ""))
    if is_current(request, party.version):
        return HttpResponse(status=204)
    context = _context(party, plan) | {"adding": adding, "effort": effort, "walking": walking}
    if request.htmx:
        return patch(request, "journey/journey.html", context)
    status = 422 if request.method == "POST" else 200
    return render(request, "journey/page.html", context, status=status)


def _context(party: Party, plan: Journey) -> dict[str, Any]:
    scene = Scene.of(party)
    days, going = journeys.foresee(scene, plan), journeys.travellers(scene)
    worst = min([-1, *(penalty.most for day in days for penalty in day.penalties)])
    nights = [wake(Night(), each.sleep, party.hours_needed) for each in journeys.nights(scene)]
    furthest = max(going, key=lambda each: each.adventurer.state.day.road_km, default=None)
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


@form_view
def edit_leg(request: Request, pk: int, number: int) -> HttpResponse:
    party = access.own_party(request.user, pk)
    plan = journeys.plan_of(party)
    ahead = plan.route[1]
    if number > len(ahead) or isinstance(ahead[number - 1], River):
        raise Http404
    leg = ahead[number - 1]
    form = LegForm(posted(request), initial=dict(leg) | {"km": round(leg.km, DECIMAL_PLACES)})

    def replace(legs: list[Leg]) -> None:
        legs[number - 1] = form.parsed

    if attempt(form, lambda: _edit(request, party, replace)):
        return redirect(_page(party, "#legs"))
    page = {"title": _("Edit leg"), "submit": _("Save"), "back": _page(party, "#legs")}
    return ask(request, form, body="journey/leg_form.html", plan=plan, **page)


@require_POST
def arrange(request: Request, pk: int) -> HttpResponse:
    """Add a river, or move or remove a leg."""
    party = access.own_party(request.user, pk)

    def change(legs: list[Leg]) -> None:
        places = {str(place + 1): place for place in range(len(legs))}
        if "river" in request.POST:
            legs.append(River())
        elif (place := places.get(request.POST.get("remove", ""))) is not None:
            del legs[place]
        elif place := places.get(request.POST.get("earlier", "")):
            legs.insert(place - 1, legs.pop(place))

    _edit(request, party, change)
    return redirect(_page(party, "#legs"))


@form_view
def clear(request: Request, pk: int) -> HttpResponse:
    party = access.own_party(request.user, pk)
    if request.method == "POST":
        return redirect(_page(journeys.clear(request.user, pk)))
    return ask(
        request,
        None,
        title=_("Throw the plan away?"),
        help=_("What has been walked stays in the logs."),
        submit=_("Throw it away"),
        danger=True,
        back=_page(party),
    )


def _edit(request: Request, party: Party, change: Callable[[list[Leg]], object]) -> Party:
    return journeys.edit(request.user, party.pk, request.POST.get("stamp", ""), change)


def _page(party: Party, anchor: str = "") -> str:
    return reverse("journey", args=[party.pk]) + anchor


def _whiskers(penalties: list[Range], worst: int) -> list[Whisker]:
    depth = Fraction(100, worst)
    return [
        Whisker(
            Fraction(100 * place + 50, len(penalties)),
            *(depth * value for value in (each.least, round(each.average, 2), each.most)),
        )
        for place, each in enumerate(penalties)
    ]
