"""The rules pages."""

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from characters import access
from characters.models import Character, Party
from characters.templating.controls import system_template
from characters.web.guests import invited_to, no_invitation
from characters.web.requests import Request
from rules.handbook import handbook
from rules.house_rules import differences
from rules.system import AnySystem
from rules.systems import SYSTEMS


@login_not_required
@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "handbook/index.html", {"systems": SYSTEMS.values()})


@login_not_required
@require_safe
def rules(request: HttpRequest, system: str) -> HttpResponse:
    if system not in SYSTEMS:
        raise Http404
    return _page(request, SYSTEMS[system], None)


@require_safe
def party_rules(request: Request, pk: int) -> HttpResponse:
    party = access.party(request.user, pk)
    return _page(request, party.system, party, has_joined=True)


@login_not_required
@require_safe
def invited_rules(request: HttpRequest, invitation: str) -> HttpResponse:
    """For someone who is about to join."""
    party = invited_to(request, invitation)
    if party is None:
        return no_invitation(request)
    return _page(request, party.system, party)


@require_safe
def character_rules(request: Request, pk: int) -> HttpResponse:
    character = access.character(request.user, pk)
    return _page(
        request, character.system, character.party or character, has_joined=bool(character.party)
    )


def _page(
    request: HttpRequest,
    system: AnySystem,
    whose: Character | Party | None,
    *,
    has_joined: bool = False,
) -> HttpResponse:
    house_rules = whose.house_rules if whose else system.house_rules()
    context = handbook(system, house_rules) | {
        "system": system,
        "whose": whose,
        "house_rules_url": reverse("house_rules", args=[whose.pk]) if whose and has_joined else "",
        "changes": differences(system.house_rules(), house_rules),
    }
    return render(request, system_template(system, "rules"), context)
