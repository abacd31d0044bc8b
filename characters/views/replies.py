"""One view serves both a whole page and htmx.

A reply to htmx is a list of elements, and `static/js/patch.js` brings each one's namesake on the
open page up to date. A slot is an element that holds a form on demand.
"""

from typing import Any

from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django_htmx.middleware import HtmxDetails

PANEL = "panel"  # the slot that opens as a dialog


def ask(
    request: HttpRequest,
    form: BaseForm | None,
    *,
    title: str,
    back: str,
    submit: str = "",
    slot: str | None = None,
    body: str = "forms/form.html",
    **context: Any,
) -> HttpResponse:
    """Show a form: in its slot if it has one and htmx asks, or else as a page."""
    in_slot = slot if HtmxDetails(request) else None
    context |= {"form": form, "title": title, "back": back, "submit": submit, "body": body}
    return render(
        request,
        "forms/slot.html" if in_slot else "forms/page.html",
        context | {"slot": in_slot, "action": request.get_full_path()},
        status=422 if request.method == "POST" else 200,
    )


def patch(
    request: HttpRequest, screen: str, context: dict[str, Any], *, status: int = 200
) -> HttpResponse:
    return render(request, "patch.html", context | {"screen": screen}, status=status)


def is_current(request: HttpRequest, version: int) -> bool:
    """Whether the page that asks for news already shows this version."""
    return bool(HtmxDetails(request)) and request.GET.get("since") == str(version)
