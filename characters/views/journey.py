"""The GM's plan for a journey."""

from collections.abc import Callable

from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from characters import access
from characters.forms.journey import LegForm, WalkForm
from characters.forms.schema import SchemaForm
from characters.models import Party
from characters.pages.journey import forecast_context
from characters.services import journeys
from characters.views.gm import run
from characters.web.replies import ask, is_current, patch
from characters.web.requests import Request, attempt, form_view, posted
from rules.journeys import Effort, Leg, River
from rules.numbers import DECIMAL_PLACES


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
    context = forecast_context(party, plan) | {
        "adding": adding,
        "effort": effort,
        "walking": walking,
    }
    if request.htmx:
        return patch(request, "journey/journey.html", context)
    status = 422 if request.method == "POST" else 200
    return render(request, "journey/page.html", context, status=status)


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
