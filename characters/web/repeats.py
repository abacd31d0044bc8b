"""What a receipt keeps of a reply, and the reply to a repeat that is made from it.

No markup is kept. Whatever a repeat shows is rendered afresh, for a user who may still see it.
"""

from copy import copy
from typing import Any, cast

from django.contrib import messages
from django.contrib.messages.storage.base import Message
from django.contrib.messages.storage.cookie import CookieStorage
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect, QueryDict
from django.urls import resolve, reverse
from django.utils.datastructures import MultiValueDict

from characters import access
from characters.models import Character, Party
from characters.web.outcome import changed
from characters.web.requests import Request

LEADS_ON = {"Location", "HX-Location", "HX-Redirect", "HX-Refresh"}
# Routes that take only POST and answer with another route's page.
SHOWS_PAGE_OF = {"reset_invitation": "invite"}


class MessageStorage(CookieStorage):
    """Remembers this request's own messages, also after a template has shown them."""

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request)
        self.added: list[tuple[int, str, str]] = []

    def add(self, level: int, message: Any, extra_tags: Any = "") -> None:
        super().add(level, message, extra_tags)
        self.added.append((level, str(message), extra_tags))


def outcome_of(request: Request, response: HttpResponseBase) -> dict[str, Any]:
    outcome: dict[str, Any] = dict(request.screen_outcome)
    headers = {name: value for name, value in response.items() if name.startswith("HX-")}
    if not outcome and any(map(response.has_header, LEADS_ON)):
        outcome["status"] = response.status_code
        if response.has_header("Location"):
            headers["Location"] = response["Location"]
    if headers:
        outcome["headers"] = headers
    if added := cast(MessageStorage, messages.get_messages(request)).added:
        outcome["messages"] = added
    return outcome


def answer(request: Request, outcome: dict[str, Any]) -> HttpResponse:
    # A new storage, without the messages of a view that has run in vain.
    request._messages = waiting = MessageStorage(request)  # type: ignore[attr-defined]
    request.resolver_match = resolve(request.path_info)
    subject, headers = _subject(request, outcome), outcome.get("headers", {})
    for level, text, tags in outcome.get("messages", ()):
        if Message(level, text) not in waiting:  # the first reply's cookie may have arrived
            waiting.add(level, text, tags)
    if subject and "asks_again" in outcome and request.htmx:
        waiting.add(messages.INFO, outcome["asks_again"])
        response = changed(request, subject)
        response.write(_page(request).content)
    elif subject:
        response = changed(request, subject)
    elif "Location" in headers:
        response = HttpResponseRedirect(headers["Location"], status=outcome["status"])
    elif "status" in outcome:
        response = HttpResponse(status=outcome["status"])
    else:
        response = _page(request)
    for name, value in headers.items():
        response[name] = value
    return response


def _subject(request: Request, outcome: dict[str, Any]) -> Character | Party | None:
    """Whose screen the first reply showed. Raises for a user who may no longer see it."""
    match outcome:
        case {"character": pk}:
            return access.character(request.user, pk)
        case {"party": pk} | {"scene": pk}:
            return access.own_party(request.user, pk)
    return None


def _page(request: Request) -> HttpResponse:
    """What the route shows to a GET. Its view checks access."""
    route = resolve(request.path_info)
    if route.url_name in SHOWS_PAGE_OF:
        route = resolve(reverse(SHOWS_PAGE_OF[route.url_name], kwargs=route.kwargs))
    get: Any = copy(request)
    get.method, get.POST, get._files = "GET", QueryDict(), MultiValueDict()
    return cast(HttpResponse, route.func(get, *route.args, **route.kwargs))
