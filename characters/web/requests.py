"""Reading a request."""

import json
from collections.abc import Callable
from typing import TypeVar
from uuid import NAMESPACE_URL, UUID, uuid5

from django.forms import BaseForm
from django.http import HttpRequest, QueryDict
from django.views.decorators.http import require_http_methods
from django_htmx.middleware import HtmxDetails

from characters.forms.schema import show_refusal
from characters.models import User
from rules.reasons import Refused

T = TypeVar("T")

form_view = require_http_methods(["GET", "HEAD", "POST"])


class Request(HttpRequest):
    """A request as the middleware leaves it, for a view that needs signing in."""

    user: User
    htmx: HtmxDetails


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def request_key(request: HttpRequest) -> UUID | None:
    """The same for a repeated request, and different for all others.

    The data counts too: without JavaScript, all the buttons of a page share one key.
    """
    if not request.POST.get("key"):
        return None
    data = sorted(item for item in request.POST.lists() if item[0] != "csrfmiddlewaretoken")
    return uuid5(NAMESPACE_URL, json.dumps([request.user.pk, request.path, data]))


def attempt(form: BaseForm, save: Callable[[], T]) -> T | None:
    """Save a valid form. A refusal becomes one of the form's errors."""
    if not form.is_valid():
        return None
    try:
        return save()
    except Refused as refusal:
        show_refusal(form, refusal)
        return None


def errors_of(form: BaseForm) -> str:
    """For a button, which has no field to show them beside."""
    return " ".join(str(error) for errors in form.errors.values() for error in errors)
