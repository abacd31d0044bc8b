"""What the GM does from the board, whether or not there is a fight."""

from collections.abc import Callable
from typing import get_args

from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from characters import access
from characters.models import Party, User
from characters.services import calendar, characters, gm_undo
from characters.web.journeys import is_on_journey, refused_on_journey
from characters.web.outcome import changed, refused, saved, way_back
from characters.web.prompts import Prompt, ask
from characters.web.requests import Request
from rules.conditions import Cause
from rules.reasons import Refused
from rules.wording import say


@require_POST
def undo(request: Request, pk: int) -> HttpResponse:
    return _correct(request, pk, gm_undo.undo)


@require_POST
def redo(request: Request, pk: int) -> HttpResponse:
    return _correct(request, pk, gm_undo.redo)


@require_safe
def options(request: Request, pk: int) -> HttpResponse:
    """The menu of a row on the board."""
    return _for_row(request, pk, "board/row_menu.html")


@require_safe
def picker(request: Request, pk: int) -> HttpResponse:
    """The choice that a game system opens from a row, such as a spell's power."""
    return _for_row(request, pk, "board/row_picker.html")


@require_POST
def set_absent(request: Request, pk: int) -> HttpResponse:
    if "good_night" in request.POST:
        return saved(request, calendar.welcome_back(request.user, pk))
    return saved(request, characters.set_absent(request.user, pk, absent="absent" in request.POST))


def _correct(request: Request, pk: int, service: Callable[[User, int, str], Party]) -> HttpResponse:
    party = access.own_party(request.user, pk)
    target = request.POST.get("target", "")
    try:
        party = service(request.user, pk, target)
    except Refused as refusal:
        if is_on_journey(request):
            return refused_on_journey(request, party, refusal)
        return refused(request, party, say(refusal.reason))
    return redirect("journey", pk) if is_on_journey(request) else changed(request, party)


def _for_row(request: Request, pk: int, body: str) -> HttpResponse:
    character = access.character(request.user, pk)
    access.check_gm(request.user, character.party)
    back = way_back(request, character)
    prompt = Prompt(title=character.name, back=back, body=body, may_be_dialog=True)
    missed_night = calendar.may_have_slept_elsewhere(character)
    return ask(
        request, prompt, character=character, causes=get_args(Cause), missed_night=missed_night
    )
