"""The reply to a change: the screen that it was asked for on, as it now stands.

A request says where it comes from with `?on=`, which is "board", "party_gear" or the name of a
sheet's pane.
"""

from collections.abc import Mapping
from functools import partial

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django_htmx.http import trigger_client_event

from characters import access
from characters.models import Character, Party
from characters.pages.sheet import PANES, pane_url
from characters.services.batches import Scene
from characters.services.receipts import outcome_of
from characters.web.party_gear import is_on_party_gear, party_gear_update
from characters.web.prompts import Prompt, prompt_context
from characters.web.requests import Request
from characters.web.screens import board_update, sheet_update
from characters.web.unrendered import now_or_later

Subject = Character | Party | Scene


def changed(request: Request, subject: Subject) -> HttpResponse:
    request.screen_outcome = outcome_of(subject)
    if is_on_party_gear(request) and (party := _party_of(subject)):
        reply = partial(party_gear_update, request, party)
        return now_or_later(reply) if request.htmx else reply()
    if isinstance(subject, Character):
        board = _board_asked_for(request, subject)
        if board is None:
            return _sheet(request, subject, {})
        subject = board
    if not request.htmx:
        return redirect(subject.party if isinstance(subject, Scene) else subject)
    return now_or_later(partial(_board, request, subject))


def saved(request: Request, subject: Subject) -> HttpResponse:
    """As `changed`, and the dialog that sent the request closes."""
    return trigger_client_event(changed(request, subject), "close-dialog")


def saved_and_ask_again(
    request: Request, character: Character, prompt: Prompt, **body_context: object
) -> HttpResponse:
    """As `changed` on a sheet, and the dialog shows a fresh form."""
    request.screen_outcome = outcome_of(character) | {"asks_again": str(prompt.help)}
    return _sheet(request, character, prompt_context(request, prompt) | body_context)


def refused(request: Request, subject: Subject, why: str) -> HttpResponse:
    messages.error(request, why)
    response = changed(request, subject)
    request.screen_outcome = {}  # a refusal leaves no receipt
    if request.htmx:
        response.status_code = 422
    return response


def way_back(request: Request, character: Character) -> str:
    """The address of the board or the pane that the request came from."""
    if board := _board_asked_for(request, character):
        return board.get_absolute_url()
    return pane_url(character, _pane_asked_for(request))


def place_of(request: Request) -> str:
    """The request's `on`, for the links and buttons of a dialog that it opens."""
    place = request.GET.get("on", "")
    return place if place == "board" or place in PANES else ""


def _party_of(subject: Subject) -> Party | None:
    return subject if isinstance(subject, Party) else subject.party


def _board(request: Request, subject: Party | Scene) -> HttpResponse:
    return board_update(request, subject if isinstance(subject, Scene) else Scene.of(subject))


def _sheet(request: Request, character: Character, context: Mapping[str, object]) -> HttpResponse:
    pane = _pane_asked_for(request)
    if not request.htmx:
        return redirect(pane_url(character, pane))
    return sheet_update(request, character, pane, context)


def _board_asked_for(request: Request, character: Character) -> Party | None:
    wants_board = request.GET.get("on") == "board"
    return character.party if wants_board and access.is_gm(request.user, character.party) else None


def _pane_asked_for(request: Request) -> str:
    pane = request.GET.get("on", "")
    return pane if pane in PANES else "play"
