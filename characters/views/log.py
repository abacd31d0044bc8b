"""The whole log of a character or a party, a page at a time."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from characters import access
from characters.forms.steps import PageForm
from characters.models import Entry
from characters.views.requests import Request

PAGE = 50


@require_safe
def character_log(request: Request, pk: int) -> HttpResponse:
    character = access.character(request.user, pk)
    page = _page(request, character.entries.with_undone(), "sequence")
    return render(request, "log/page.html", {"subject": character, **page})


@require_safe
def party_log(request: Request, pk: int) -> HttpResponse:
    party = access.own_party(request.user, pk)
    page = _page(request, party.entries.with_undone().with_names(), "pk")
    return render(request, "log/page.html", {"subject": party, **page})


def _page(request: HttpRequest, entries: QuerySet[Entry], order: str) -> dict[str, Any]:
    """Paged by position, so that a page costs the same and holds still as the log grows."""
    form = PageForm(request.GET)
    if form.is_valid():
        entries = entries.filter(**{f"{order}__lt": form.cleaned_data["before"]})
    found = list(entries.order_by(f"-{order}")[: PAGE + 1])
    return {
        "entries": found[:PAGE],
        "is_newest": not form.is_valid(),
        "earlier": getattr(found[PAGE - 1], order) if len(found) > PAGE else None,
    }
