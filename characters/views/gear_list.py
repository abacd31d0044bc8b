"""Bringing in a whole list of gear."""

from dataclasses import replace

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from characters import access
from characters.forms.gear_list import GearListForm, corrected_rows
from characters.models import Character
from characters.services import gear
from characters.web.replies import ask
from characters.web.requests import Request, form_view, posted, request_key
from rules.gear import Gear
from rules.gear_lists.rows import Row, check


@form_view
def gear_list(request: Request, pk: int) -> HttpResponse:
    character = access.character(request.user, pk)
    if rows := corrected_rows(request.POST):
        replacing = request.POST.get("mode") == "replace"
        if "confirm" in request.POST and gear.add_list(
            request.user, pk, rows, replacing=replacing, key=request_key(request)
        ):
            return redirect(f"{character.get_absolute_url()}#gear")
        return _preview(request, character, rows, replacing=replacing)
    form = GearListForm(posted(request), request.FILES if request.method == "POST" else None)
    if form.is_valid():
        return _preview(request, character, form.rows, replacing=False)
    return ask(
        request,
        form,
        title=_("Import gear"),
        submit=_("Show a preview"),
        back=f"{character.get_absolute_url()}#gear",
    )


def _preview(
    request: Request, character: Character, rows: list[Row], *, replacing: bool
) -> HttpResponse:
    checked = check(rows, Gear() if replacing else character.adventurer.gear)
    faulty = [row.line for row in checked.rows if row.fault is not None]
    context = {
        "character": character,
        "system": character.system,
        "rows": checked.rows,
        "faults": len(faulty),
        "opens_at": faulty[0] if faulty and not rows[0].unread else None,
        "unread": rows[0].unread,
        "replacing": replacing,
        "sheet": checked.gear and replace(character.adventurer, gear=checked.gear).sheet,
    }
    template = "gear_list/result.html" if request.htmx else "gear_list/preview.html"
    return render(request, template, context)
