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


def ask(request: HttpRequest, form: BaseForm | None, **page: Any) -> HttpResponse:
    """Show a form: in its slot if it has one and htmx asks, or else as a page."""
    context = question(request, form, **page)
    template = "forms/slot.html" if context["slot"] else "forms/page.html"
    refused = form is not None and form.is_bound
    return render(request, template, context, status=422 if refused else 200)


def question(
    request: HttpRequest,
    form: BaseForm | None,
    *,
    title: str,
    back: str,
    submit: str = "",
    slot: str | None = None,
    body: str = "forms/form.html",
    **context: Any,
) -> dict[str, Any]:
    context |= {"form": form, "title": title, "back": back, "submit": submit, "body": body}
    in_slot = slot if HtmxDetails(request) else None
    return context | {"slot": in_slot, "action": request.get_full_path()}


def patch(
    request: HttpRequest, screen: str, context: dict[str, Any], *, status: int = 200
) -> HttpResponse:
    return render(request, "patch.html", context | {"screen": screen}, status=status)


def is_current(request: HttpRequest, version: int) -> bool:
    """Whether the page that asks for news already shows this version."""
    return bool(HtmxDetails(request)) and request.GET.get("since") == str(version)
