"""The GM's side of getting players in."""

from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from characters import access
from characters.models import Party
from characters.services import claims, parties
from characters.web.outcome import changed
from characters.web.replies import PANEL, ask
from characters.web.requests import Request

LOOPBACK = ("localhost", "127.0.0.1", "::1")


@require_safe
def invite(request: Request, pk: int) -> HttpResponse:
    return _show(request, access.own_party(request.user, pk))


@require_POST
def reset(request: Request, pk: int) -> HttpResponse:
    party = parties.reset_invitation(request.user, pk, is_open="close" not in request.POST)
    return _show(request, party) if request.htmx else redirect("invite", pk)


@require_POST
def answer_claim(request: Request, pk: int, claim_pk: int) -> HttpResponse:
    approved = "approve" in request.POST
    return changed(request, claims.answer(request.user, pk, claim_pk, approved=approved))


def _show(request: Request, party: Party) -> HttpResponse:
    path = reverse("join", args=[party.invitation])
    links = [site + path for site in _reachable_at(request)]
    # `make` may choose a Micro QR code, which phones do not read.
    code = links and segno.make_qr(links[0]).svg_inline(light="#fff", omitsize=True, svgclass="qr")
    return ask(
        request,
        None,
        title=_("Invite players"),
        back=party.get_absolute_url(),
        slot=PANEL,
        body="parties/invite.html",
        party=party,
        link=links[0] if links else request.build_absolute_uri(path),
        other_links=links[1:],
        code=code and mark_safe(code),  # paths only, with none of the link's text
    )


def _reachable_at(request: HttpRequest) -> list[str]:
    """The addresses at which another device can reach this site, the likeliest first."""
    if settings.PUBLIC_URL:
        return [settings.PUBLIC_URL]
    here = urlsplit(request.build_absolute_uri())
    if here.hostname not in LOOPBACK:
        return [f"{here.scheme}://{here.netloc}"]
    return [f"http://{address}:{here.port or 80}" for address in settings.LAN_ADDRESSES]
