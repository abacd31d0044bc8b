"""The GM's side of getting players in."""

from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from characters import access
from characters.models import Party
from characters.pages.invitation import invitation_to
from characters.services import claims, parties
from characters.web.addresses import hidden_by_tunnel, reachable_at
from characters.web.outcome import changed, refused
from characters.web.prompts import Prompt, ask
from characters.web.requests import Request
from rules.reasons import Refused
from rules.wording import say


@require_safe
def invite(request: Request, pk: int) -> HttpResponse:
    return _show(request, access.own_party(request.user, pk))


@require_POST
def reset(request: Request, pk: int) -> HttpResponse:
    party = parties.reset_invitation(request.user, pk, is_open="close" not in request.POST)
    if request.htmx:
        return _show(request, party)
    return redirect(_keeping_pick(request, "invite", party))


@require_POST
def answer_claim(request: Request, pk: int, claim_pk: int) -> HttpResponse:
    try:
        party = claims.answer(request.user, pk, claim_pk, approved="approve" in request.POST)
    except Refused as refusal:
        return refused(request, access.own_party(request.user, pk), say(refusal.reason))
    return changed(request, party)


def _show(request: Request, party: Party) -> HttpResponse:
    prompt = Prompt(
        title=_("Invite players"),
        back=party.get_absolute_url(),
        body="parties/invite.html",
        may_be_dialog=True,
    )
    local_url = f"{request.scheme}://{request.get_host()}"
    return ask(
        request,
        prompt,
        party=party,
        invitation=invitation_to(party, reachable_at(request), _picked(request), local_url),
        reset_url=_keeping_pick(request, "reset_invitation", party),
        is_open_to_network=settings.LISTENER.is_open_to_network,
        visitors_share_limits=hidden_by_tunnel.is_set(),
    )


def _picked(request: Request) -> str:
    return request.GET.get("site", "")


def _keeping_pick(request: Request, route: str, party: Party) -> str:
    query = {"site": _picked(request)} if _picked(request) else None
    return reverse(route, args=[party.pk], query=query)
