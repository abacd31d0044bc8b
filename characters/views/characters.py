"""Making, editing, copying, archiving and deleting a character."""

from functools import partial

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from characters import access
from characters.forms.character import CharacterForm
from characters.forms.edits import edit_form
from characters.services import characters
from characters.web.character_form import ask_for_character, draft_of, is_ready_to_save
from characters.web.edits import character_to_edit, is_saving
from characters.web.prompts import Prompt, ask
from characters.web.requests import Request, form_view, posted, refusals_as_errors


@form_view
def new(request: Request) -> HttpResponse:
    form = CharacterForm(posted(request))
    if is_ready_to_save(request, form):
        with refusals_as_errors(form):
            draft = draft_of(form.cleaned_data["name"], form.part)
            return redirect(characters.create(request.user, draft))
    paste_url = reverse("paste_character")
    return ask_for_character(request, form, back=reverse("home"), paste_url=paste_url)


@form_view
def prepare(request: Request, pk: int) -> HttpResponse:
    """The GM makes a character for a player to take."""
    party = access.own_party(request.user, pk)
    form = CharacterForm(posted(request), party=party)
    if is_ready_to_save(request, form):
        with refusals_as_errors(form):
            draft = draft_of(form.cleaned_data["name"], form.part)
            characters.prepare(request.user, pk, draft)
            return redirect(party)
    paste_url = reverse("paste_prepared", args=[pk])
    return ask_for_character(request, form, back=party.get_absolute_url(), paste_url=paste_url)


@form_view
def edit(request: Request, pk: int) -> HttpResponse:
    with character_to_edit(request, pk) as character:
        make = partial(CharacterForm, character=character)
        form = edit_form(make, posted(request), saving=is_saving(request))
        if is_ready_to_save(request, form):
            with refusals_as_errors(form):
                characters.edit(request.user, pk, form.cleaned_data["name"], form.part.parsed)
                return redirect(character)
    return ask_for_character(request, form, back=character.get_absolute_url())


@require_POST
def copy(request: Request, pk: int) -> HttpResponse:
    twin = characters.copy(request.user, pk)
    messages.info(request, _("This is the copy, with no fatigue and an empty log."))
    return redirect(twin)


@require_POST
def archive(request: Request, pk: int) -> HttpResponse:
    character = characters.set_archived(request.user, pk, archived=True)
    return redirect(character)


@require_POST
def restore(request: Request, pk: int) -> HttpResponse:
    return redirect(characters.set_archived(request.user, pk, archived=False))


@form_view
def delete(request: Request, pk: int) -> HttpResponse:
    character = access.character(request.user, pk)
    access.check_delete(request.user, character)
    if request.method == "POST":
        characters.delete(request.user, pk)
        messages.info(request, _("%(name)s has been deleted.") % {"name": character.name})
        return redirect(character.party if character.party and not character.owner_id else "home")
    prompt = Prompt(
        title=_("Delete %(name)s?") % {"name": character.name},
        help=_(
            "The sheet goes for good, and only its lines in a party's log stay. Archiving keeps it "
            "out of sight instead."
        ),
        submit=_("Delete for good"),
        danger=True,
        back=character.get_absolute_url(),
    )
    return ask(request, prompt)
