"""A party's page: the board for its GM, and the roster for its players."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from characters import access
from characters.models import Party
from characters.pages import board as board_page
from characters.pages import recap
from characters.pages import roster as roster_page
from characters.services.batches import Scene
from characters.web.notices import missed_on, with_missed
from characters.web.requests import Request
from characters.web.screens import board_update
from characters.web.updates import is_current, no_change, update


@require_safe
def party(request: Request, pk: int) -> HttpResponse:
    party = access.party(request.user, pk)
    if not access.is_gm(request.user, party):
        return _roster(request, party)
    if is_current(request, board_page.screen_of(party)):
        return no_change()
    if request.htmx:
        # A player's roster is about to reload as the board, which then shows the message.
        if news := missed_on(request, roster_page.screen_of(party)):
            messages.info(request, news)
        return board_update(request, Scene.of(party))
    scene = Scene.of(party)
    page = board_page.BoardPage(request.user, scene)
    opening = None if page.fight else recap.opening(party, scene.characters, for_gm=True)
    return render(request, "board/page.html", {"page": page, "recap": opening})


@require_safe
def roster(request: Request, pk: int) -> HttpResponse:
    """The GM can open this too, for a screen that the whole table sees."""
    return _roster(request, access.party(request.user, pk))


def _roster(request: Request, party: Party) -> HttpResponse:
    if is_current(request, roster_page.screen_of(party)):
        return no_change()
    page = roster_page.roster_of(party, request.user)
    if request.htmx:
        reply = update(request, page.screen, "roster/update.html", {"page": page})
        return with_missed(request, page.screen, reply)
    opening = recap.opening(party, for_gm=False)
    return render(request, "roster/page.html", {"page": page, "recap": opening})
