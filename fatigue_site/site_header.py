"""Marks every reply as this site's own, and gives the server's time.

A page's queue of presses trusts only a reply that has the header. Any other comes from something
in between, such as a tunnel's error page or a Wi-Fi sign-in page.
"""

import time
from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase

NAME = "Fatigue-Sheet"


def value() -> str:
    """Milliseconds since the epoch."""
    return str(time.time_ns() // 1_000_000)


class SiteHeaderMiddleware:
    """Comes first, so that the replies of the other middleware get the header too."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        response = self.get_response(request)
        response[NAME] = value()
        return response
