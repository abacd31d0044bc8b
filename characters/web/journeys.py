"""Replies for the journey's page, whose buttons post to several addresses."""

from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse

from characters.forms.journey import JourneyForms
from characters.models import Party
from characters.pages.journey import journey_of, screen_of
from characters.services import journeys
from characters.services.batches import Scene
from characters.web.requests import Request
from characters.web.updates import update
from rules.reasons import Refused
from rules.wording import say


def is_on_journey(request: Request) -> bool:
    return request.GET.get("on") == "journey"


def board_or_journey(request: Request, party_pk: int) -> str:
    """The address of the page that the request came from."""
    return reverse("journey" if is_on_journey(request) else "party", args=[party_pk])


def journey_page(request: Request, scene: Scene, forms: JourneyForms) -> HttpResponse:
    """A POST that is answered with the page has been refused."""
    party = scene.party
    context = {"page": journey_of(scene, journeys.plan_of(party)), "forms": forms}
    if request.htmx:
        return update(request, screen_of(party), "journey/update.html", context)
    status = 422 if request.method == "POST" else 200
    return render(request, "journey/page.html", context, status=status)


def refused_on_journey(request: Request, party: Party, refusal: Refused) -> HttpResponse:
    """For a button that has no field to show the refusal by."""
    messages.error(request, say(refusal.reason))
    scene = Scene.of(party)
    forms = JourneyForms.of(QueryDict(), journeys.plan_of(party).effort, scene.present, party.pile)
    response = journey_page(request, scene, forms)
    response.status_code = 422
    return response
