"""What the GM does from the board, whether or not there is a fight."""

from collections.abc import Callable

from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from characters import access
from characters.models import Party
from characters.services import batches, characters, gm_undo
from characters.services.batches import Action, Scene
from characters.web.outcome import came_from, changed, refused
from characters.web.replies import PANEL, ask
from characters.web.requests import Request, request_key
from rules.reasons import Refused
from rules.wording import say


def run(request: Request, party: Party, decide: Callable[[Scene], Action]) -> Scene:
    return batches.run(request.user, party.pk, decide, key=request_key(request))


@require_POST
def undo(request: Request, pk: int) -> HttpResponse:
    party = access.own_party(request.user, pk)
    target = request.POST.get("target", "")
    try:
        party = gm_undo.undo(request.user, pk, target, key=request_key(request))
    except Refused as refusal:
        return refused(request, party, say(refusal.reason))
    return (
        redirect("journey", pk) if request.GET.get("on") == "journey" else changed(request, party)
    )


@require_safe
def options(request: Request, pk: int) -> HttpResponse:
    character = access.character(request.user, pk)
    access.check_gm(request.user, character.party)
    return ask(
        request,
        None,
        title=character.name,
        back=came_from(request, character).get_absolute_url(),
        slot=PANEL,
        body="board/options.html",
        character=character,
        on="board",
    )


@require_POST
def set_absent(request: Request, pk: int) -> HttpResponse:
    character = characters.set_absent(request.user, pk, absent="absent" in request.POST)
    return changed(request, character, close=PANEL)
