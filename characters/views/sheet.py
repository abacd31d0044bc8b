from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from characters import access
from characters.pages.sheet import SheetPage, screen_of
from characters.web.notices import why_alone
from characters.web.outcome import way_back
from characters.web.prompts import Prompt, ask
from characters.web.requests import Request
from characters.web.screens import sheet_update
from characters.web.updates import no_change, polls_since


@require_safe
def sheet(request: Request, pk: int, pane: str = "play") -> HttpResponse:
    character = access.character(request.user, pk)
    if polls_since(request, screen_of(character)):
        return no_change()
    if request.htmx:
        return sheet_update(request, character, pane, {})
    if news := why_alone(request.user, character):
        messages.info(request, news)
    page = SheetPage(request.user, character, pane, whole_log=pane == "log")
    return render(request, "sheet/page.html", {"page": page})


@require_safe
def why(request: Request, pk: int) -> HttpResponse:
    character = access.character(request.user, pk)
    prompt = Prompt(
        title=character.name,
        back=way_back(request, character),
        body="sheet/why.html",
        may_be_dialog=True,
    )
    return ask(request, prompt, character=character)
