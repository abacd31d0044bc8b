"""Skills, each edited in a dialog over its pane."""

from dataclasses import replace
from functools import partial

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from characters import access
from characters.forms.edits import edit_form
from characters.forms.schema import as_shown
from characters.forms.skills import PinForm, SkillForm
from characters.models import Character
from characters.pages.skill_lines import choices_of
from characters.services import skills
from characters.web.adding import added, offer_to_add_again
from characters.web.edits import character_to_edit, is_saving
from characters.web.outcome import changed, refused, saved, saved_and_ask_again, way_back
from characters.web.prompts import Prompt, ask
from characters.web.requests import Request, form_view, posted, refusals_as_errors
from rules.reasons import Refused
from rules.wording import say


@form_view
def new_skill(request: Request, pk: int) -> HttpResponse:
    character = access.character(request.user, pk)
    form = SkillForm(character.system.skill, posted(request))
    prompt = _prompt(request, character, form, title=_("Add a skill"), submit=_("Add"))
    if is_saving(request) and form.is_valid():
        with refusals_as_errors(form):
            character = skills.save_skill(request.user, pk, None, form.parsed)
            fresh = SkillForm(character.system.skill, None)
            again = replace(prompt, form=fresh, help=added(form.parsed.name))
            return saved_and_ask_again(request, character, again, **_guessed(character, fresh))
    return ask(request, prompt, **_guessed(character, form))


@form_view
def edit_skill(request: Request, pk: int, skill_pk: int) -> HttpResponse:
    with character_to_edit(request, pk) as character:
        skill, saving = character.skill_details.get(skill_pk), is_saving(request)
        make = partial(SkillForm, character.system.skill, skill=skill)
        if skill is None:
            typed = make(posted(request))
            return offer_to_add_again(request, character, typed, _("Add a skill"), "new_skill")
        form = edit_form(make, posted(request), saving=saving)
        if saving and form.is_valid():
            with refusals_as_errors(form):
                return saved(request, skills.save_skill(request.user, pk, skill_pk, form.parsed))
    prompt = _prompt(request, character, form, title=_("Edit skill"), submit=_("Save"))
    delete_url = reverse("delete_skill", args=[pk, skill_pk], query=request.GET)
    return ask(request, replace(prompt, delete_url=delete_url), **_guessed(character, form))


@require_safe
def preview_skill(request: Request, pk: int) -> HttpResponse:
    character = access.character(request.user, pk)
    form = SkillForm(character.system.skill, request.GET)
    return render(request, "skills/guess.html", _guessed(character, form))


@require_POST
def delete_skill(request: Request, pk: int, skill_pk: int) -> HttpResponse:
    return saved(request, skills.delete_skill(request.user, pk, skill_pk))


@form_view
def pin_skill(request: Request, pk: int, skill_pk: int) -> HttpResponse:
    """A GET asks for what the skill lacks to take a button. `unpin` takes its button away."""
    character = access.character(request.user, pk)
    set_pinned = partial(skills.set_pinned, request.user, pk, skill_pk)
    if "tap" in request.POST:
        try:
            return changed(request, set_pinned(pinned="unpin" not in request.POST))
        except Refused as refusal:
            return refused(request, character, say(refusal.reason))
    skill = character.skill_details.get(skill_pk)
    if skill is None:
        raise Http404
    form = PinForm(skill, posted(request))
    if form.is_valid():
        with refusals_as_errors(form):
            return saved(request, set_pinned(pinned=True, changes=form.changes))
    prompt = Prompt(
        title=_("Pin %(skill)s") % {"skill": skill.name},
        form=form,
        help=_("A tap on its button pays for an action. Choose which."),
        submit=_("Pin"),
        back=way_back(request, character),
        may_be_dialog=True,
    )
    return ask(request, prompt)


def _prompt(
    request: Request, character: Character, form: SkillForm, *, title: str, submit: str
) -> Prompt:
    return Prompt(
        title=title,
        form=form,
        submit=submit,
        back=way_back(request, character),
        body="skills/form.html",
        has_preview=True,
        may_be_dialog=True,
    )


def _guessed(character: Character, form: SkillForm) -> dict[str, object]:
    """What the skill would count as. That needs no value, which may not have been typed yet."""
    typed = as_shown(form)
    typed["value"] = "0"
    trial = SkillForm(form.schema, typed)
    choices = choices_of(trial.parsed) if trial.is_valid() else []
    return {"counts_as": choices, "preview_url": reverse("preview_skill", args=[character.pk])}
