"""Reading a request."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.forms import BaseForm
from django.http import HttpRequest, QueryDict
from django.views.decorators.http import require_http_methods
from django_htmx.middleware import HtmxDetails

from characters.forms.schema import show_refusal
from characters.models import User
from rules.reasons import Refused

form_view = require_http_methods(["GET", "HEAD", "POST"])


class Request(HttpRequest):
    """A request as the middleware leaves it, for a view that needs signing in."""

    user: User
    htmx: HtmxDetails
    screen_outcome: dict[str, object]  # what `web.outcome` has answered with, for the receipt


def posted(request: HttpRequest) -> QueryDict | None:
    """The data to bind a form to, or None for a form that is only being shown."""
    return request.POST if request.method == "POST" else None


@contextmanager
def refusals_as_errors(form: BaseForm) -> Iterator[None]:
    """A refusal ends the block and becomes one of the form's errors. The view then goes on."""
    try:
        yield
    except Refused as refusal:
        show_refusal(form, refusal)


def errors_of(form: BaseForm) -> str:
    """All of a form's errors as one message, for a button that has no field to show them by."""
    return " ".join(str(error) for errors in form.errors.values() for error in errors)
