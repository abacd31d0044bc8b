"""Addresses that are worked out from a request."""

from ipaddress import ip_address
from threading import Event

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from characters.pages.invitation import Site

# Set once this process has seen a tunnel or a proxy give all of its visitors one address.
hidden_by_tunnel = Event()


def next_url(request: HttpRequest) -> str:
    """The page that `?next=` names if it is on this site, and otherwise the home page."""
    url = request.GET.get("next", "")
    is_ours = url.startswith("/") and url_has_allowed_host_and_scheme(url, allowed_hosts=None)
    return url if is_ours else reverse("home")


def reachable_at(request: HttpRequest) -> list[Site]:
    """Where another device can reach this site, the likeliest first."""
    public = [Site(settings.PUBLIC_URL)] if settings.PUBLIC_URL else []
    if settings.PUBLIC_URL.startswith("https:"):
        return public  # every other address only leads there
    host, port = split_domain_port(request.get_host())
    here = Site(f"{request.scheme}://{request.get_host()}")
    own = settings.LISTENER.addresses()
    if not is_loopback(host) and host not in own:
        return public or [here]  # the server's own network is nothing to someone far from it
    # A named address may be a container's host, which has the port that the browser used.
    named = [
        Site(f"http://{name}:{port or 80}")
        for name in settings.LAN_ADDRESSES
        if not (is_loopback(name) or settings.LISTENER.is_deaf_to(name))
    ]
    found = [Site(f"http://{each}:{request.get_port()}", own[each]) for each in own]
    sites = [*public, *([] if is_loopback(host) else [here]), *named, *found]
    return list({site.url: site for site in sites}.values())


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost"
