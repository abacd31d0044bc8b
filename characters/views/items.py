"""An item's dialog, which gives it away or moves it, and a stack's count."""

from dataclasses import replace

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from characters import access
from characters.forms.moving import MoveItemForm
from characters.forms.schema import as_shown
from characters.forms.stacks import CountForm
from characters.models import Character
from characters.pages.item_dialog import dialog_of
from characters.services import gifts, stacks
from characters.site_names import in_readers_language
from characters.web.edits import character_to_edit, is_saving
from characters.web.outcome import changed, place_of, refused, saved, way_back
from characters.web.prompts import Prompt, ask, tell_gone
from characters.web.requests import Request, errors_of, form_view, posted, refusals_as_errors
from rules.gear import Packed
from rules.reasons import Reason, Refused
from rules.wording import say

GONE = Reason("gear.no_longer_here")


@form_view
def move(request: Request, pk: int, item_pk: int) -> HttpResponse:
    with character_to_edit(request, pk) as character:
        gear = character.adventurer.gear
        if (packed := gear.packed.get(str(item_pk))) is None:
            return _gone(request, character)
        form = MoveItemForm(gear, packed, posted(request))
        if is_saving(request) and form.is_valid():
            with refusals_as_errors(form):
                if moved := _carry_out(request, pk, packed, form):
                    return saved(request, moved)
    typed = request.POST or as_shown(form)
    prompt = Prompt(
        title=in_readers_language(packed.item.name),
        form=form,
        back=way_back(request, character),
        body="sheet/item_dialog.html",
        may_be_dialog=True,
    )
    dialog = dialog_of(request.user, character, packed, MoveItemForm(gear, packed, typed))
    if form.errors:  # which the form shows by its fields
        dialog = replace(dialog, faults=[])
    return ask(request, prompt, character=character, dialog=dialog, on=place_of(request))


@require_safe
def preview(request: Request, pk: int, item_pk: int) -> HttpResponse:
    character = access.character(request.user, pk)
    gear = character.adventurer.gear
    if (packed := gear.packed.get(str(item_pk))) is None:
        return HttpResponse(status=204)  # a press will say so
    form = MoveItemForm(gear, packed, request.GET)
    dialog = dialog_of(request.user, character, packed, form)
    return render(request, "sheet/item_preview.html", {"dialog": dialog})


@form_view
def count(request: Request, pk: int, item_pk: int) -> HttpResponse:
    character = access.character(request.user, pk)
    if (item := character.adventurer.gear.items.get(str(item_pk))) is None:
        return _gone(request, character)
    form, is_tap = CountForm(item, posted(request)), "tap" in request.POST
    if form.is_valid():
        with refusals_as_errors(form):
            character = stacks.change_count(request.user, pk, item_pk, form.difference)
            return changed(request, character) if is_tap else saved(request, character)
    if is_tap:
        return refused(request, character, errors_of(form))
    prompt = Prompt(
        title=in_readers_language(item.name),
        form=form,
        submit=_("Save"),
        back=way_back(request, character),
        may_be_dialog=True,
    )
    return ask(request, prompt)


def _carry_out(request: Request, pk: int, packed: Packed, form: MoveItemForm) -> Character | None:
    """None if no button was pressed, as when Enter is."""
    item_pk, count, press = int(packed.item.key), form.how_many, request.POST.get("press")
    to, inside = form.cleaned_data["to"], form.cleaned_data["inside"]
    is_all = count in (None, packed.item.count)
    if to is not None:
        return gifts.give(request.user, pk, item_pk, to, count)
    if press == "put_in" and is_all:
        return stacks.put_in(request.user, pk, item_pk, inside)
    if press == "split":
        if is_all:
            raise Refused(Reason("gift.split_all"), "count")
        inside = int(packed.item.inside) if packed.item.inside else None
    return gifts.split(request.user, pk, item_pk, count, inside) if press and count else None


def _gone(request: Request, character: Character) -> HttpResponse:
    """It has been given away or deleted since the page was rendered."""
    if "tap" in request.POST:
        return refused(request, character, say(GONE))
    back = way_back(request, character)
    prompt = Prompt(title=_("Gear"), back=back, body="sheet/item_gone.html", may_be_dialog=True)
    return tell_gone(request, prompt, why=GONE)
