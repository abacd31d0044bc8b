"""The GM's plan for a journey."""

from functools import partial

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from characters import access
from characters.forms.journey import JourneyForms, LegForm
from characters.pages.journey import journey_of, screen_of
from characters.services import journeys
from characters.web.batches import run_batch
from characters.web.prompts import Prompt, ask
from characters.web.requests import Request, form_view, posted, refusals_as_errors
from characters.web.updates import is_current, no_change, update
from rules.journeys import Leg, River
from rules.numbers import DECIMAL_PLACES


@form_view
def journey(request: Request, pk: int) -> HttpResponse:
    party = access.own_party(request.user, pk)
    plan, stamp = journeys.plan_of(party), request.POST.get("stamp", "")
    forms = JourneyForms.of(request.POST, plan.effort)
    if forms.leg.is_valid():
        with refusals_as_errors(forms.leg):
            journeys.edit(request.user, pk, stamp, lambda legs: legs.append(forms.leg.parsed))
            return redirect(_route_url(pk))
    if forms.effort.is_valid():
        with refusals_as_errors(forms.effort):
            journeys.edit(request.user, pk, stamp, effort=forms.effort.parsed)
            return redirect("journey", pk)
    if forms.walk.is_valid():
        with refusals_as_errors(forms.walk):
            decide = partial(journeys.walk, stamp=stamp, km=forms.walk.cleaned_data["km"])
            run_batch(request, pk, decide)
            return redirect("journey", pk)
    if is_current(request, screen_of(party)):
        return no_change()
    context = {"page": journey_of(party, plan), "forms": forms}
    if request.htmx:
        return update(request, screen_of(party), "journey/update.html", context)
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

    if form.is_valid():
        with refusals_as_errors(form):
            journeys.edit(request.user, pk, request.POST.get("stamp", ""), replace)
            return redirect(_route_url(pk))
    prompt = Prompt(
        title=_("Edit leg"),
        form=form,
        submit=_("Save"),
        back=_route_url(pk),
        body="journey/leg_form.html",
    )
    return ask(request, prompt, plan=plan)


@require_POST
def arrange(request: Request, pk: int) -> HttpResponse:
    """Add a river, or move or remove a leg."""
    access.own_party(request.user, pk)

    def change(legs: list[Leg]) -> None:
        places = {str(place + 1): place for place in range(len(legs))}
        if "river" in request.POST:
            legs.append(River())
        elif (place := places.get(request.POST.get("remove", ""))) is not None:
            del legs[place]
        elif place := places.get(request.POST.get("earlier", "")):
            legs.insert(place - 1, legs.pop(place))

    journeys.edit(request.user, pk, request.POST.get("stamp", ""), change)
    return redirect(_route_url(pk))


@form_view
def clear(request: Request, pk: int) -> HttpResponse:
    access.own_party(request.user, pk)
    if request.method == "POST":
        journeys.clear(request.user, pk)
        return redirect("journey", pk)
    prompt = Prompt(
        title=_("Throw the plan away?"),
        help=_("What has been walked stays in the logs."),
        submit=_("Throw it away"),
        danger=True,
        back=reverse("journey", args=[pk]),
    )
    return ask(request, prompt)


def _route_url(pk: int) -> str:
    return reverse("journey", args=[pk], fragment="legs")
