"""Sends plain HTTP to the public HTTPS address, and says when a tunnel or proxy is set up wrong.

By the time that a request is here, uvicorn has applied the X-Forwarded headers that it believes.
"""

import logging
from collections.abc import Callable
from functools import lru_cache
from http import HTTPStatus
from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _

from characters.web.addresses import hidden_by_tunnel, is_loopback

logger = logging.getLogger(__name__)

# A redirect sets this as a secure cookie. If it comes back, the browser is already on HTTPS.
REDIRECTED = "fatigue_redirected"


class TunnelMiddleware:
    """Comes just before Django's SecurityMiddleware, whose redirect to HTTPS it amends."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if not settings.SECURE_SSL_REDIRECT or request.is_secure():
            _watch_for_hidden_visitors(request)
            return self.get_response(request)
        response = self.get_response(request)
        if response.status_code == HTTPStatus.MOVED_PERMANENTLY:
            response = _page_about_loop(request) or _made_temporary(request, response)
            add_never_cache_headers(response)
        return response


def _made_temporary(request: HttpRequest, redirect: HttpResponseBase) -> HttpResponseBase:
    """Tonight's tunnel is gone next week, and a browser would remember a 301 for ever."""
    redirect.status_code = HTTPStatus.FOUND
    # With the domain, since browsers also take secure cookies from http://localhost.
    domain = urlsplit(settings.PUBLIC_URL).hostname
    redirect.set_cookie(REDIRECTED, "1", max_age=10, domain=domain, secure=True, httponly=True)
    if _is_for_public_address(request) and "X-Forwarded-Proto" not in request.headers:
        _warn_once(
            f"A request for {settings.PUBLIC_URL} came with no X-Forwarded-Proto, and was sent "
            "there again. If a tunnel or proxy brought it, that must send the header."
        )
    return redirect


def _page_about_loop(request: HttpRequest) -> HttpResponse | None:
    """None unless the browser is on HTTPS already, so that redirects would never end."""
    claims_https = request.headers.get("X-Forwarded-Proto") == "https"
    if not (claims_https or REDIRECTED in request.COOKIES):
        return None
    peer = request.META["REMOTE_ADDR"] if claims_https else None
    with translation.override(settings.LANGUAGE_CODE):
        _warn_once(_advice_on_loop(peer))
    with translation.override(translation.get_language_from_request(request)):
        words = {
            "title": _("The site is not set up for this tunnel"),
            "advice": _advice_on_loop(peer),
        }
        page = render_to_string("errors/page.html", words)
    # After a fault, unlike a refusal, an open page keeps its waiting presses.
    return HttpResponse(page, status=HTTPStatus.SERVICE_UNAVAILABLE)


def _advice_on_loop(unbelieved_peer: str | None) -> str:
    if unbelieved_peer is None:
        return _(
            "The tunnel or proxy does not say that it is reached by HTTPS. Whoever runs the site "
            "must make it send the headers X-Forwarded-Proto: https and X-Forwarded-For."
        )
    return _(
        "HTTPS is passed on from %(address)s, which is not a known proxy. If that is the site’s "
        "own tunnel or proxy, start the server with FORWARDED_ALLOW_IPS=%(address)s."
    ) % {"address": unbelieved_peer}


def _watch_for_hidden_visitors(request: HttpRequest) -> None:
    """Rate limits are counted for each address, so those who have one address share them."""
    peer, forwarded = request.META.get("REMOTE_ADDR", ""), request.headers.get("X-Forwarded-For")
    if forwarded and peer not in forwarded and _is_nearby(peer):
        advice = (
            "Its X-Forwarded-For is not believed. If it is a proxy that writes that header itself, "
            f"which ssh -R does not, start the server with FORWARDED_ALLOW_IPS={peer}."
        )
    elif (
        not forwarded
        and _is_for_public_address(request)
        and (is_loopback(peer) or request.is_secure())
    ):
        advice = "It sends no X-Forwarded-For. An HTTPS tunnel or proxy that does tells them apart."
        if settings.PROXIES:
            advice += " Until then, a visitor may escape the limits by sending that header."
    else:
        return
    hidden_by_tunnel.set()
    _warn_once(
        f"All who visit through the tunnel or proxy at {peer} share its rate limits. {advice}"
    )


def _is_for_public_address(request: HttpRequest) -> bool:
    return request.headers.get("Host") == urlsplit(settings.PUBLIC_URL).netloc


def _is_nearby(peer: str) -> bool:
    """A proxy far away is some visitor's own, and no concern of the host's."""
    try:
        return not ip_address(peer).is_global
    except ValueError:  # a Unix socket has no address
        return False


@lru_cache(maxsize=100)
def _warn_once(message: str) -> None:
    logger.warning(message)
