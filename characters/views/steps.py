"""Playing a step and taking it back, from a sheet or from the board."""

from collections.abc import Callable
from functools import partial

from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from characters import access
from characters.forms.schema import as_shown
from characters.forms.steps import EntryForm, PressForm, StepForm
from characters.models import Character, User
from characters.pages.step_preview import preview_of
from characters.services import redo as redoing
from characters.services import slips, steps, strikes
from characters.services import undo as undoing
from characters.services.gm_undo import NEWEST
from characters.web.edits import is_saving
from characters.web.outcome import changed, refused, saved, way_back
from characters.web.prompts import Prompt, ask
from characters.web.remarks import pass_on_remarks
from characters.web.requests import (
    Request,
    errors_of,
    form_view,
    refusals_as_errors,
)
from rules.reasons import Refused
from rules.system import AnySystem
from rules.wording import say


@form_view
def step(request: Request, pk: int, do: str) -> HttpResponse:
    if request.method != "POST":
        character = access.character(request.user, pk)
        usual = character.state.usual(do, character.hours_needed)
        form = _form(character.system, do, None, usual)
        return _ask(request, character, do, form, as_shown(form))

    form, press = _form(access.system_of(pk), do, request.POST), PressForm(request.POST)
    is_tap = "tap" in request.POST  # a button, with no form around it to show an error in
    if is_saving(request) and form.is_valid():
        with refusals_as_errors(form):
            character = steps.play(
                request.user,
                pk,
                form.parsed,
                faces=form.faces,
                pressed=press.pressed,
                in_round=press.in_round,
                unless_archived=press.pressed is not None,
                unwarned="unwarned" in request.POST,
            )
            pass_on_remarks(request, character)
            return changed(request, character) if is_tap else saved(request, character)
    character = access.character(request.user, pk)
    if is_tap:
        return refused(request, character, errors_of(form))
    return _ask(request, character, do, form, request.POST)


@require_safe
def preview(request: Request, pk: int, do: str) -> HttpResponse:
    character = access.character(request.user, pk)
    foreseen = preview_of(character, _form(character.system, do, request.GET))
    return render(request, "sheet/preview.html", {"foreseen": foreseen})


@require_POST
def undo(request: Request, pk: int) -> HttpResponse:
    service = partial(undoing.undo, pressed=PressForm(request.POST).pressed)
    if request.POST.get("entry") != NEWEST:
        return _correct(request, pk, service)
    character = access.character(request.user, pk)
    try:
        return changed(request, service(request.user, pk, None))
    except Refused as refusal:
        return refused(request, character, say(refusal.reason))


@require_POST
def redo(request: Request, pk: int) -> HttpResponse:
    return _correct(request, pk, redoing.redo)


@require_POST
def cancel_entry(request: Request, pk: int) -> HttpResponse:
    return _correct(request, pk, strikes.strike)


def _ask(
    request: Request, character: Character, do: str, form: StepForm, typed: QueryDict
) -> HttpResponse:
    prompt = Prompt(
        title=form.title,
        form=form,
        submit=form.title,
        back=way_back(request, character),
        body="sheet/step_form.html",
        has_preview=True,
        may_be_dialog=True,
    )
    foreseen = preview_of(character, _form(character.system, do, typed))
    preview_url = reverse("preview_step", args=[character.pk, do])
    warning = slips.for_step(character, do)
    return ask(request, prompt, foreseen=foreseen, preview_url=preview_url, warning=warning)


def _correct(
    request: Request, pk: int, service: Callable[[User, int, int], Character]
) -> HttpResponse:
    character, form = access.character(request.user, pk), EntryForm(request.POST)
    if form.is_valid():
        with refusals_as_errors(form):
            return changed(request, service(request.user, pk, form.cleaned_data["entry"]))
    return refused(request, character, errors_of(form))


def _form(
    system: AnySystem, do: str, data: QueryDict | None, initial: dict[str, object] | None = None
) -> StepForm:
    if do not in system.step_types:
        raise Http404
    return StepForm(system, do, data, initial=initial)
