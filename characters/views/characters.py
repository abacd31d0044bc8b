"""Making, editing, copying, archiving and deleting a character."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from characters import access
from characters.forms.character import CharacterForm, SystemForm
from characters.services import characters
from characters.services.characters import Draft
from characters.web.replies import ask
from characters.web.requests import Request, attempt, form_view, posted, request_key


@form_view
def new(request: Request) -> HttpResponse:
    form = CharacterForm(posted(request))
    key = request_key(request)
    return fill_in(
        request,
        form,
        lambda draft: characters.create(request.user, draft, key=key).get_absolute_url(),
        back=reverse("home"),
    )


@form_view
def prepare(request: Request, pk: int) -> HttpResponse:
    party = access.own_party(request.user, pk)

    def save(draft: Draft) -> str:
        characters.prepare(request.user, pk, draft, key=request_key(request))
        return party.get_absolute_url()

    form = CharacterForm(posted(request), party=party)
    return fill_in(request, form, save, back=party.get_absolute_url())


@form_view
def edit(request: Request, pk: int) -> HttpResponse:
    character = access.character(request.user, pk)

    def save(draft: Draft) -> str:
        characters.edit(request.user, pk, draft.name, draft.characteristics)
        return character.get_absolute_url()

    return fill_in(
        request,
        CharacterForm(posted(request), character=character),
        save,
        back=character.get_absolute_url(),
        title=_("Edit character"),
        submit=_("Save"),
    )


def fill_in(
    request: HttpRequest, form: CharacterForm, save: Callable[[Draft], str], **page: Any
) -> HttpResponse:
    """Show the character form, preview it, or save it and go to the address that `save` gives."""
    if "preview" in request.POST:
        return render(request, "characters/previews.html", {"form": form})
    if onward := attempt(form, lambda: save(draft_of(form.cleaned_data["name"], form.part))):
        return redirect(onward)
    page = {"title": _("New character"), "submit": _("Make character")} | page
    return ask(request, form, body="characters/form.html", **page)


def draft_of(name: str, part: SystemForm) -> Draft:
    return Draft(name, part.system, part.parsed, part.cleaned_data.get("load"))


@require_POST
def copy(request: Request, pk: int) -> HttpResponse:
    twin = characters.copy(request.user, pk, key=request_key(request))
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
    return ask(
        request,
        None,
        title=_("Delete %(name)s?") % {"name": character.name},
        help=_(
            "The sheet and its whole log go for good. Archiving keeps them out of sight instead."
        ),
        submit=_("Delete for good"),
        danger=True,
        back=character.get_absolute_url(),
    )
