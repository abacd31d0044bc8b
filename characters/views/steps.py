"""Playing a step and taking it back, from a sheet or from the board."""

from typing import Any

from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from characters import access
from characters.forms.steps import EntryForm, StepForm
from characters.models import Character
from characters.services import steps
from characters.services import undo as undoing
from characters.views.outcome import came_from, changed, refused
from characters.views.replies import PANEL, ask
from characters.views.requests import Request, attempt, form_view, posted, request_key
from rules.preview import preview as preview_step
from rules.reasons import Refused
from rules.wording import say


@form_view
def step(request: Request, pk: int, do: str) -> HttpResponse:
    character = access.character(request.user, pk)
    form = _form(character, do, posted(request))
    key = request_key(request)
    is_tap = "tap" in request.POST  # a button, with no form around it to show an error in
    played = attempt(
        form, lambda: steps.play(request.user, pk, form.parsed, faces=form.faces, key=key)
    )
    if played:
        return changed(request, played, close=None if is_tap else PANEL)
    if is_tap:
        why = " ".join(str(error) for errors in form.errors.values() for error in errors)
        return refused(request, character, why)
    return ask(
        request,
        form,
        title=form.title,
        submit=form.title,
        back=came_from(request, character).get_absolute_url(),
        slot=PANEL,
        body="sheet/step_form.html",
        character=character,
        do=do,
        preview=_foresee(character, _form(character, do, form.as_shown())).get("preview"),
    )


@require_safe
def preview(request: Request, pk: int, do: str) -> HttpResponse:
    character = access.character(request.user, pk)
    context = _foresee(character, _form(character, do, request.GET))
    return render(request, "sheet/preview.html", context)


@require_POST
def undo(request: Request, pk: int) -> HttpResponse:
    character = access.character(request.user, pk)
    form = EntryForm(request.POST)
    if not form.is_valid():
        return refused(request, character, _("Undo must name the step that it takes back."))
    try:
        character = undoing.undo(
            request.user, pk, form.cleaned_data["entry"], key=request_key(request)
        )
    except Refused as refusal:
        return refused(request, character, say(refusal.reason))
    return changed(request, character)


def _form(character: Character, do: str, data: QueryDict | None) -> StepForm:
    if do not in character.system.step_types:
        raise Http404
    return StepForm(character.system, do, data)


def _foresee(character: Character, form: StepForm) -> dict[str, Any]:
    form.fields.pop("dice", None)  # half-typed dice must not hide which ones are needed
    if not form.is_valid():
        return {}
    try:
        return {"preview": preview_step(character.adventurer, form.parsed)}
    except Refused as refusal:
        return {"refusal": refusal.reason}
