"""The whole log of a character or a party.

Pages go by position, not by offset, so each costs the same and holds still as the log grows.
"""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from characters import access
from characters.forms.steps import PageForm
from characters.services import party_log as party_logs
from characters.services.history import histories
from characters.services.strikes import can_strike
from characters.web.requests import Request

ENTRIES = 50
MOMENTS = 25
CHARTED = 12


@require_safe
def character_log(request: Request, pk: int) -> HttpResponse:
    character = access.character(request.user, pk)
    entries, before = character.entries.with_undone().with_struck(), _before(request)
    if before:
        entries = entries.filter(sequence__lt=before)
    page = list(entries.order_by("-sequence")[:ENTRIES])
    context = {
        "character": character,
        "subject": character,
        "entries": page,
        "strikable": [entry for entry in page if can_strike(character, entry)],
        "rules_url": character.rules_url,
        "histories": [] if before else histories([character], character.entries.all(), "sequence"),
        "before": before,
        "earlier": page[-1].sequence if page and page[-1].sequence > 1 else None,
    }
    return render(request, "log/page.html", context)


@require_safe
def party_log(request: Request, pk: int) -> HttpResponse:
    party, before = access.own_party(request.user, pk), _before(request)
    moments = party_logs.read(party, MOMENTS + 1, before=before)
    players = list(party.characters.filter(npc=False, archived=False).order_by("pk")[:CHARTED])
    context = {
        "rules_url": reverse("party_rules", args=[pk]),
        "histories": [] if before else histories(players, party.entries.all(), "party_version"),
        "subject": party,
        "moments": moments[:MOMENTS],
        "before": before,
        "earlier": moments[MOMENTS - 1].version if len(moments) > MOMENTS else None,
    }
    return render(request, "log/page.html", context)


def _before(request: HttpRequest) -> int | None:
    form = PageForm(request.GET)
    return form.cleaned_data["before"] if form.is_valid() else None
