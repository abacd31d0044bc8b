"""Playing a step and taking it back, from a sheet or from the board."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from characters import access
from characters.forms.schema import as_shown
from characters.forms.steps import EntryForm, StepForm
from characters.models import Character
from characters.services import steps, strikes
from characters.services import undo as undoing
from characters.web.outcome import came_from, changed, refused
from characters.web.replies import PANEL, ask
from characters.web.requests import Request, attempt, errors_of, form_view, posted, request_key
from rules.preview import preview as preview_step
from rules.reasons import Refused
from rules.system import AnySystem
from rules.wording import say


@form_view
def step(request: Request, pk: int, do: str) -> HttpResponse:
    if request.method != "POST":
        character = access.character(request.user, pk)
        usual = character.adventurer.state.usual(do)
        return _ask(request, character, do, _form(character.system, do, None, initial=usual))
    form, key = _form(access.system_of(pk), do, request.POST), request_key(request)
    is_tap = "tap" in request.POST  # a button, with no form around it to show an error in
    played = attempt(
        form, lambda: steps.play(request.user, pk, form.parsed, faces=form.faces, key=key)
    )
    if played:
        _tell_if_late(request, played, key)
        return changed(request, played, close=None if is_tap else PANEL)
    character = access.character(request.user, pk)
    if is_tap:
        return refused(request, character, errors_of(form))
    return _ask(request, character, do, form)


def _ask(request: Request, character: Character, do: str, form: StepForm) -> HttpResponse:
    foreseen = _foresee(character, do, posted(request) or as_shown(form))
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
        preview=foreseen.get("preview"),
    )


@require_safe
def preview(request: Request, pk: int, do: str) -> HttpResponse:
    character = access.character(request.user, pk)
    return render(request, "sheet/preview.html", _foresee(character, do, request.GET))


@require_POST
def undo(request: Request, pk: int) -> HttpResponse:
    return _act_on_entry(request, pk, undoing.undo)


@require_POST
def strike(request: Request, pk: int) -> HttpResponse:
    return _act_on_entry(request, pk, strikes.strike)


def _act_on_entry(request: Request, pk: int, act: Callable[..., Character]) -> HttpResponse:
    character = access.character(request.user, pk)
    form, key = EntryForm(request.POST), request_key(request)
    if done := attempt(form, lambda: act(request.user, pk, form.cleaned_data["entry"], key=key)):
        return changed(request, done)
    return refused(request, character, errors_of(form))


def _tell_if_late(request: Request, character: Character, key: UUID | None) -> None:
    """A tap names the round that its screen showed."""
    meant, entry = request.POST.get("round", ""), character.latest
    if not meant.isdecimal() or entry is None:
        return
    if entry.key != key:  # a repeat, whose first answer never arrived
        entry = character.entries.get(key=key)
    if str(entry.fight_round) == meant:
        return
    if entry.fight_round:
        late = _(
            "%(step)s arrived after round %(meant)s had ended, so it counts in round %(now)s. "
            "Undo takes it back."
        )
    elif character.party and character.party.table.fight:
        return  # the GM has acted for someone who is not in it
    else:
        late = _("%(step)s arrived after the fight had ended, and counts now.")
    values = {"step": say(entry.effect.title), "meant": meant[:9], "now": entry.fight_round}
    messages.info(request, late % values)


def _form(system: AnySystem, do: str, data: QueryDict | None, **options: Any) -> StepForm:
    if do not in system.step_types:
        raise Http404
    return StepForm(system, do, data, **options)


def _foresee(character: Character, do: str, data: QueryDict) -> dict[str, Any]:
    form = _form(character.system, do, data)
    form.fields.pop("dice", None)  # half-typed dice must not hide which ones are needed
    if not form.is_valid():
        return {}
    try:
        return {"preview": preview_step(character.adventurer, form.parsed)}
    except Refused as refusal:
        return {"refusal": refusal.reason}
