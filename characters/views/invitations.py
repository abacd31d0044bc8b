"""The GM's side of getting players in."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from characters import access
from characters.models import Party
from characters.pages.invitation import invitation_to
from characters.services import claims, parties
from characters.web.addresses import reachable_at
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
    return _show(request, party) if request.htmx else redirect("invite", pk)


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
    local_site = f"{request.scheme}://{request.get_host()}"
    invitation = invitation_to(party, reachable_at(request), local_site)
    return ask(request, prompt, party=party, invitation=invitation)
