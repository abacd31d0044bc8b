"""A party's page: the board for its GM, and the roster for its players."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from characters import access
from characters.models import Character, Party
from characters.views.replies import is_current, patch
from characters.views.requests import Request

RECENT_ENTRIES = 16


@require_safe
def party(request: Request, pk: int) -> HttpResponse:
    party = access.party(request.user, pk)
    if is_current(request, party.version):
        return HttpResponse(status=204)
    if access.is_gm(request.user, party):
        screen, context = "board/board.html", board_context(party)
    else:
        screen, context = "board/roster.html", {"party": party, "characters": _members(party)}
    if request.htmx:
        return patch(request, screen, context)
    return render(request, "board/page.html", context | {"screen": screen})


def board_context(party: Party) -> dict[str, Any]:
    characters = _members(party)
    tired = [character for character in characters if character.sheet.penalty]
    worst = max((character.sheet.strain for character in tired), default=None)
    return {
        "party": party,
        "system": party.system,
        "on": "board",
        "characters": characters,
        "worst": [character for character in tired if character.sheet.strain == worst],
        "entries": party.entries.with_undone().with_names().order_by("-pk")[:RECENT_ENTRIES],
    }


def _members(party: Party) -> list[Character]:
    return list(party.characters.filter(archived=False).with_sheets().order_by("pk"))
