"""A march or a camp for the whole party, foreseen while the GM fills it in."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from characters import access
from characters.forms.outings import OutingForm
from characters.forms.schema import as_shown, show_refusal
from characters.models import Party
from characters.services import outings
from characters.services.batches import Action, Move, Scene
from characters.services.locking import writing
from characters.views.gm import run
from characters.web.outcome import changed
from characters.web.replies import ask
from characters.web.requests import Request, form_view, posted
from rules import camps, travel
from rules.preview import preview
from rules.reasons import Reason, Refused
from rules.schema import Schema
from rules.steps import March, Toil


@form_view
def march(request: Request, pk: int) -> HttpResponse:
    party = access.own_party(request.user, pk)
    return _outing(request, party, {"march": March, "toil": Toil}, _("March"), _("Set off"))


@form_view
def camp(request: Request, pk: int) -> HttpResponse:
    party = access.own_party(request.user, pk)
    kinds: dict[str, type[Schema]] = {"camp": camps.Night}
    kinds |= {step.name(): step for step in party.system.camp_steps}
    return _outing(request, party, kinds, _("Camp"), _("Make camp"))


@require_POST
def sleep_the_rest(request: Request, pk: int) -> HttpResponse:
    scene = run(request, access.own_party(request.user, pk), outings.sleep_the_rest)
    return changed(request, scene) if request.htmx else redirect(_back(request, scene.party))


def _outing(
    request: Request, party: Party, kinds: dict[str, type[Schema]], title: str, submit: str
) -> HttpResponse:
    scene = Scene.of(party)
    form = OutingForm(posted(request), party, scene.present, kinds)
    if "preview" not in request.POST and form.is_valid():
        try:
            _save(request, party, form)
        except Refused as refusal:
            in_part = refusal.path and refusal.path[0] in form.part.fields
            show_refusal(form.part if in_part else form, refusal)
        else:
            return redirect(_back(request, party))
    data = posted(request) or as_shown(
        form, *form.parts.values(), *(each.sleeper for each in form.members if each.sleeper)
    )
    foreseen = _foresee(scene, OutingForm(data, party, scene.present, kinds))
    if request.htmx:
        return render(request, "outings/previews.html", foreseen)
    page = {"title": title, "submit": submit, "back": _back(request, party)}
    return ask(request, form, body="outings/form.html", width="broad", **page, **foreseen)


def _decide(scene: Scene, form: OutingForm) -> Action:
    if isinstance(form.part.parsed, camps.Night):
        return outings.night(scene, form.part.parsed, form.sleepers, form.faces)
    return outings.together(scene, form.part.parsed, form.faces)


def _save(request: Request, party: Party, form: OutingForm) -> None:
    with writing():
        if "remember" not in request.POST:
            run(request, party, lambda scene: _decide(scene, form))
        if isinstance(night := form.part.parsed, camps.Night):
            outings.remember(request.user, party.pk, night, form.sleepers)


def _foresee(scene: Scene, form: OutingForm) -> dict[str, Any]:
    outcomes: dict[int, dict[str, Any]] = {each.pk: {} for each in scene.present}
    foreseen: dict[str, Any] = {"outcomes": outcomes}
    if not form.can_be_foreseen():
        return foreseen
    try:
        moves = _decide(scene, form).moves
        for move in moves:
            outcomes[move.character.pk] = _outcome(move)
        return foreseen | {"summary": _summary(scene, form, moves)}
    except Refused as refusal:
        return foreseen | {"refusal": refusal.reason}


def _outcome(move: Move) -> dict[str, Any]:
    try:
        result = preview(move.character.adventurer, move.step)
    except Refused as refusal:
        return {"refusal": refusal.reason}
    night = [reason for reason in result.why if reason.code.startswith("night.")]
    return {"preview": result, "why": night, "now": move.character.sheet}


def _summary(scene: Scene, form: OutingForm, moves: Sequence[Move]) -> list[Reason]:
    step = form.part.parsed
    if isinstance(step, camps.Night):
        return [camps.advice(list(form.sleepers.values()), scene.party.hours_needed)]
    if not isinstance(step, March | Toil):
        return [step.title]
    days = [move.character.adventurer.state.day for move in moves]
    leg = travel.travel(max(days, key=lambda day: day.road_km), step)
    if isinstance(step, Toil):
        return list(leg.why)
    return [*leg.why, Reason("travel.km_left", km=travel.km_left(leg.after, step))]


def _back(request: Request, party: Party) -> str:
    return reverse("journey" if request.GET.get("on") == "journey" else "party", args=[party.pk])
