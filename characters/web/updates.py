"""The two headers by which an open screen and the server agree on what to update.

A request's `Screen-Shown` is "NAME VERSION PART:STAMP PART:STAMP …". The reply's `Screen` is
"NAME VERSION", and its body holds the changed parts, for htmx to swap out of band.
`static/js/screen.js` is the other end.
"""

import re
from collections.abc import Mapping

from django.http import HttpResponse
from django.shortcuts import render

from characters.pages.screens import Screen, Shown
from characters.web.requests import Request

_SHOWN = re.compile(r"(?P<name>\S+) (?P<version>[0-9]{1,18})(?P<stamps>( [\w-]+:\S*)*)")


def shown_by(request: Request, screen: Screen) -> Shown | None:
    """None unless the request comes from a page that shows this very screen."""
    header = _SHOWN.fullmatch(request.headers.get("Screen-Shown", ""))
    if not header or header["name"] != screen.name:
        return None
    stamps = dict(each.split(":", 1) for each in header["stamps"].split())
    return Shown(int(header["version"]), stamps)


def is_current(request: Request, screen: Screen) -> bool:
    """Whether htmx polls for a screen that it already shows this version of."""
    shown = shown_by(request, screen)
    return polls_since(request, screen) or bool(shown and shown.version == screen.version)


def polls_since(request: Request, screen: Screen) -> bool:
    """Whether htmx names the present version with `?since=`, as it may in place of the header."""
    if request.htmx.trigger == "not-live":
        # A page of the first release, left open through an upgrade. It cannot show today's
        # dialogs, and reloads when a poll brings it today's markup.
        return False
    return bool(request.htmx) and request.GET.get("since") == str(screen.version)


def no_change() -> HttpResponse:
    return HttpResponse(status=204)


def update(
    request: Request, screen: Screen, template: str, context: Mapping[str, object]
) -> HttpResponse:
    """`template` renders the parts to swap, and extends `update.html`."""
    response = render(request, template, context)
    response["Screen"] = f"{screen.name} {screen.version}"
    return response
