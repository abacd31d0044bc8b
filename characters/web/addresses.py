"""Addresses that are worked out from a request."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

LOOPBACK = ("localhost", "127.0.0.1", "::1")


def next_url(request: HttpRequest) -> str:
    """The page that `?next=` names if it is on this site, and otherwise the home page."""
    url = request.GET.get("next", "")
    is_ours = url.startswith("/") and url_has_allowed_host_and_scheme(url, allowed_hosts=None)
    return url if is_ours else reverse("home")


def reachable_at(request: HttpRequest) -> list[str]:
    """The addresses at which another device can reach this site, the likeliest first."""
    if settings.PUBLIC_URL:
        return [settings.PUBLIC_URL]
    here = urlsplit(request.build_absolute_uri())
    if here.hostname not in LOOPBACK:
        return [f"{here.scheme}://{here.netloc}"]
    return [f"http://{address}:{here.port or 80}" for address in settings.LAN_ADDRESSES]
