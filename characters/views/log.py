"""The whole log of a character or a party.

Pages go by position, not by offset, so each costs the same and holds still as the log grows.
"""

from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from characters import access
from characters.forms.steps import PageForm, VersionsForm
from characters.pages import board_log, logs
from characters.views.sheet import sheet
from characters.web.prompts import Prompt, ask
from characters.web.requests import Request


@require_safe
def character_log(request: Request, pk: int) -> HttpResponse:
    """The newest page is the sheet's Log pane."""
    before = PageForm(request.GET).position
    if before is None:
        return sheet(request, pk, "log")
    page = logs.of_character(access.character(request.user, pk), before)
    return render(request, "log/page.html", {"page": page})


@require_safe
def party_log(request: Request, pk: int) -> HttpResponse:
    page = logs.of_party(access.own_party(request.user, pk), PageForm(request.GET).position)
    return render(request, "log/page.html", {"page": page})


@require_safe
def fold(request: Request, pk: int) -> HttpResponse:
    """The lines of a fold that the GM opens on the board."""
    party, form = access.own_party(request.user, pk), VersionsForm(request.GET)
    if not form.is_valid():
        raise BadRequest
    lines, unloaded = board_log.lines_between(party, **form.cleaned_data)
    return render(
        request, "board/fold.html", {"party": party, "lines": lines, "unloaded": unloaded}
    )


@require_safe
def why(request: Request, pk: int) -> HttpResponse:
    """The arithmetic of the newest line before a version, for everyone that it concerned."""
    party = access.own_party(request.user, pk)
    page = logs.of_party(party, PageForm(request.GET).position, moments=1, charted=False)
    prompt = Prompt(
        title=_("Why?"), back=party.get_absolute_url(), body="log/why.html", may_be_dialog=True
    )
    return ask(request, prompt, page=page)
