"""Gear and notes, each edited in a dialog over its pane."""

from dataclasses import replace
from functools import partial
from typing import Any

from django.http import HttpResponse, QueryDict
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from characters import access
from characters.forms.belongings import ItemForm, NotesForm, SuggestionForm
from characters.forms.edits import edit_form
from characters.models import Character
from characters.services import characters, gear
from characters.web.adding import added, offer_to_add_again
from characters.web.edits import character_to_edit
from characters.web.outcome import changed, refused, saved, saved_and_ask_again, way_back
from characters.web.prompts import Prompt, ask
from characters.web.requests import Request, errors_of, form_view, posted, refusals_as_errors
from rules.wording import words


@form_view
def new_item(request: Request, pk: int) -> HttpResponse:
    character = access.character(request.user, pk)
    form = _new_item_form(character, posted(request))
    familiar = gear.familiar_items(request.user, character.system_key)
    prompt = Prompt(
        title=_("Add an item"),
        form=form,
        submit=_("Add"),
        back=way_back(request, character),
        body="sheet/item_form.html",
        may_be_dialog=True,
    )
    if form.is_valid():
        with refusals_as_errors(form):
            inside = form.cleaned_data["inside"]
            character = gear.save_item(
                request.user,
                pk,
                None,
                form.parsed,
                inside=inside,
                marks=form.marks,
                replacing_lump=form.cleaned_data.get("replace_lump", False),
            )
            # Items come in lists, and the next one most likely goes in the same container.
            fresh = _new_item_form(character, None, initial={"inside": inside})
            again = replace(prompt, form=fresh, help=added(form.parsed.name))
            return saved_and_ask_again(request, character, again, familiar=familiar)
    return ask(request, prompt, familiar=familiar)


@form_view
def edit_item(request: Request, pk: int, item_pk: int) -> HttpResponse:
    with character_to_edit(request, pk) as character:
        owned = character.adventurer.gear
        packed = owned.packed.get(str(item_pk))
        if packed is None:
            typed = ItemForm(owned, None, posted(request))
            return offer_to_add_again(request, character, typed, _("Add an item"), "new_item")
        form = edit_form(partial(ItemForm, owned, str(item_pk)), posted(request))
        if form.is_valid():
            with refusals_as_errors(form):
                inside = form.cleaned_data["inside"]
                character = gear.save_item(
                    request.user, pk, item_pk, form.parsed, inside=inside, marks=form.marks
                )
                return saved(request, character)
    prompt = Prompt(
        title=_("Edit item"),
        form=form,
        submit=_("Save"),
        help=_("Deleting a container keeps what is in it.") if packed.contents else "",
        delete_url=reverse("delete_item", args=[pk, item_pk], query=request.GET),
        back=way_back(request, character),
        may_be_dialog=True,
    )
    return ask(request, prompt)


@require_POST
def delete_item(request: Request, pk: int, item_pk: int) -> HttpResponse:
    return saved(request, gear.delete_item(request.user, pk, item_pk))


@require_POST
def suggested_role(request: Request, pk: int, item_pk: int) -> HttpResponse:
    character, form = access.character(request.user, pk), SuggestionForm(request.POST)
    if form.is_valid():
        with refusals_as_errors(form):
            role = form.cleaned_data["role"]
            return changed(request, gear.answer_suggestion(request.user, pk, item_pk, role))
    return refused(request, character, errors_of(form))


@form_view
def notes(request: Request, pk: int) -> HttpResponse:
    character = access.character(request.user, pk)
    form = NotesForm(posted(request), initial={"notes": character.notes})
    seen = request.POST.get("seen", "")
    if form.is_valid():
        with refusals_as_errors(form):
            text = form.cleaned_data["notes"]
            written = characters.write_notes(request.user, pk, text, seen=seen)
            return saved(request, written)
    prompt = Prompt(
        title=_("Edit notes"),
        form=form,
        submit=_("Save"),
        back=way_back(request, character),
        body="sheet/notes_form.html",
        may_be_dialog=True,
    )
    overtaken = form.is_bound and seen != character.notes_digest
    return ask(request, prompt, character=character, overtaken=overtaken)


def _new_item_form(character: Character, data: QueryDict | None, **options: Any) -> ItemForm:
    owned = character.adventurer.gear
    form = ItemForm(owned, None, data, **options)
    form.offer_to_replace(gear.lumps_in(owned), words(f"{character.system_key}.load_unit"))
    return form
