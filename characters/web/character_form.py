"""The character form, which making, preparing, editing and joining all show."""

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from characters.forms.character import CharacterForm, SystemForm
from characters.pages.character_preview import preview_of
from characters.services.characters import Draft
from characters.web.prompts import Prompt, ask
from characters.web.requests import Request


def is_ready_to_save(request: Request, form: CharacterForm) -> bool:
    return "preview" not in request.POST and form.is_valid()


def draft_of(name: str, part: SystemForm) -> Draft:
    return Draft(name, part.system, part.parsed, part.cleaned_data.get("load"))


def ask_for_character(
    request: Request, form: CharacterForm, *, back: str, paste_url: str = ""
) -> HttpResponse:
    """The form with its preview or, for htmx, the preview alone."""
    if "preview" in request.POST and request.htmx:
        typed = [preview_of(part) for part in form.parts.values() if part.is_bound]
        return render(request, "characters/update.html", {"previews": typed})
    prompt = Prompt(
        title=_("Edit character") if form.character else _("New character"),
        form=form,
        submit=_("Save") if form.character else _("Make character"),
        back=back,
        body="characters/form.html",
        has_preview=True,
    )
    previews = {key: preview_of(part) for key, part in form.parts.items()}
    return ask(request, prompt, previews=previews, paste_url=paste_url)
