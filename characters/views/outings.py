"""A march or a camp for the whole party, foreseen while the GM fills it in."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from characters import access
from characters.services import outings
from characters.services.batches import Scene
from characters.web.batches import run_batch
from characters.web.edits import is_saving, party_to_edit
from characters.web.outcome import changed
from characters.web.outings import ask_for_outing, board_or_journey, carry_out, outing_form
from characters.web.requests import Request, form_view
from rules import camps
from rules.schema import Schema
from rules.steps import March, Toil


@form_view
def march(request: Request, pk: int) -> HttpResponse:
    with party_to_edit(request, pk) as party:
        scene = Scene.of(party)
        form = outing_form(request, scene, {"march": March, "toil": Toil})
        if is_saving(request) and form.is_valid() and carry_out(request, party, form):
            return redirect(board_or_journey(request, pk))
    return ask_for_outing(request, scene, form, title=_("March"), submit=_("Set off"))


@form_view
def camp(request: Request, pk: int) -> HttpResponse:
    with party_to_edit(request, pk) as party:
        scene = Scene.of(party)
        kinds: dict[str, type[Schema]] = {"camp": camps.CampNight}
        kinds |= {step.name(): step for step in party.system.camp_steps}
        form = outing_form(request, scene, kinds)
        if is_saving(request) and form.is_valid() and carry_out(request, party, form):
            return redirect(board_or_journey(request, pk))
    return ask_for_outing(request, scene, form, title=_("Camp"), submit=_("Make camp"))


@require_POST
def sleep_the_rest(request: Request, pk: int) -> HttpResponse:
    access.own_party(request.user, pk)
    scene = run_batch(request, pk, outings.sleep_the_rest)
    return changed(request, scene) if request.htmx else redirect(board_or_journey(request, pk))
