"""Replies for Party's gear, whose buttons post to several addresses."""

from django.http import HttpResponse
from django.shortcuts import redirect

from characters.models import Party
from characters.pages.party_gear import PLACE, PartyGearPage
from characters.web.requests import Request
from characters.web.updates import update


def is_on_party_gear(request: Request) -> bool:
    return request.GET.get("on") == PLACE


def board_or_party_gear(request: Request, party: Party) -> str:
    """The address of the page that the request came from."""
    return page_for(request, party).url if is_on_party_gear(request) else party.get_absolute_url()


def page_for(request: Request, party: Party) -> PartyGearPage:
    return PartyGearPage(request.user, party, request.GET.dict())


def party_gear_update(request: Request, party: Party) -> HttpResponse:
    page = page_for(request, party)
    if not request.htmx:
        return redirect(page.url)
    return update(request, page.screen, "loot/update.html", {"page": page})
