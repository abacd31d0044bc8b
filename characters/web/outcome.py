"""The reply to a change: the screen from which it was asked for, as it now stands."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from characters import access
from characters.models import Character, Party
from characters.services.batches import Scene
from characters.views.board import board_context
from characters.views.sheet import sheet_context
from characters.web.replies import patch
from characters.web.requests import Request


def came_from(request: Request, character: Character) -> Character | Party:
    party = character.party
    if party and request.GET.get("on") == "board" and access.is_gm(request.user, party):
        return party
    return character


def changed(
    request: Request, subject: Character | Party | Scene, *, status: int = 200, **more: Any
) -> HttpResponse:
    """`more` may name a slot to `close`, or be the `question` that one is to show next."""
    if isinstance(subject, Character):
        subject = came_from(request, subject)
    if not request.htmx:
        return redirect(subject.party if isinstance(subject, Scene) else subject)
    if isinstance(subject, Party):
        subject = Scene.of(subject)
    if isinstance(subject, Scene):
        return patch(request, "board/board.html", board_context(subject) | more, status=status)
    context = sheet_context(request.user, subject)
    return patch(request, "sheet/sheet.html", context | more, status=status)


def refused(request: Request, subject: Character | Party, why: str) -> HttpResponse:
    messages.error(request, why)
    return changed(request, subject, status=422)
