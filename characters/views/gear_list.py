"""Bringing in a whole list of gear."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from characters import access
from characters.forms.gear_list import GearListForm, corrected_rows
from characters.pages.gear_list import GearListPreview, preview_of
from characters.services import gear
from characters.web.outcome import way_back
from characters.web.prompts import Prompt, ask
from characters.web.requests import Request, form_view, posted


@form_view
def gear_list(request: Request, pk: int) -> HttpResponse:
    character = access.character(request.user, pk)
    # With no `?on=`, the public address to go back to is the sheet's own.
    sheet_url = f"{character.get_absolute_url()}#gear"
    back = way_back(request, character) if "on" in request.GET else sheet_url
    if rows := corrected_rows(request.POST):
        replacing = request.POST.get("mode") == "replace"
        if "confirm" in request.POST and gear.add_list(request.user, pk, rows, replacing=replacing):
            return redirect(back)
        return _show(request, preview_of(character, rows, replacing=replacing), back)
    form = GearListForm(posted(request), request.FILES if request.method == "POST" else None)
    if form.is_valid():
        return _show(request, preview_of(character, form.rows, replacing=False), back)
    return ask(request, Prompt(title=_("Import gear"), form=form, submit=_("Preview"), back=back))


def _show(request: Request, page: GearListPreview, back: str) -> HttpResponse:
    template = "gear_list/update.html" if request.htmx else "gear_list/page.html"
    return render(request, template, {"page": page, "back": back})
