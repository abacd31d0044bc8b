"""A camp for the whole party, foreseen while the GM fills it in."""

from functools import partial

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from characters import access
from characters.forms.fields import VersionField
from characters.forms.leaving import ask_to_pick_up, is_ticked
from characters.forms.outings import DiceForm, OutingForm
from characters.models import Party
from characters.pages.calendar import night_under_way
from characters.pages.outings import camp_outing
from characters.services import camp_habits, occasions, outings
from characters.services.batches import Scene
from characters.web.batches import run_batch
from characters.web.edits import is_saving, party_to_edit
from characters.web.journeys import board_or_journey, is_on_journey, refused_on_journey
from characters.web.outcome import changed
from characters.web.outings import ask_for_outing, carry_out, outing_form, refusals_on_outing
from characters.web.requests import Request, form_view
from rules.camps import CampNight
from rules.reasons import Reason, Refused


@form_view
def camp(request: Request, pk: int) -> HttpResponse:
    with party_to_edit(request, pk) as party:
        scene = Scene.of(party)
        form = outing_form(request, camp_outing(scene, request.GET.get("kind", "")))
        form.fields["nights"] = VersionField(_night_to_show(request, party))
        if is_saving(request) and form.is_valid():
            with refusals_on_outing(form):
                if "remember" in request.POST:
                    _keep_for_forecast(request, pk, form)
                else:
                    _check_same_night(request, party, form)
                    carry_out(request, pk, form)
                return redirect(board_or_journey(request, pk))
    under_way = night_under_way(scene)
    return ask_for_outing(
        request,
        scene,
        form,
        title=_("Camp: night %(day)s") % {"day": party.table.day},
        submit=_("Go on") if under_way else _("Make camp"),
        under_way=under_way,
        may_only_remember=is_on_journey(request) and not under_way,
    )


@require_POST
def sleep_the_rest(request: Request, pk: int) -> HttpResponse:
    party = access.own_party(request.user, pk)
    try:
        present = Scene.of(party).present
        form = DiceForm(request.POST, present)
        ask_to_pick_up(form, present)
        faces, pick_up = form.checked_faces(), is_ticked(form, "pick_up")
        decide = partial(outings.sleep_the_rest, faces=faces, pick_up=pick_up)
        scene = run_batch(request, pk, decide)
    except Refused as refusal:
        if is_on_journey(request):
            return refused_on_journey(request, party, refusal)
        raise
    return changed(request, scene) if request.htmx else redirect(board_or_journey(request, pk))


def _keep_for_forecast(request: Request, pk: int, form: OutingForm) -> None:
    if isinstance(night := form.part.parsed, CampNight):
        camp_habits.remember(request.user, pk, night, form.sleepers | form.those_left_out)


def _night_to_show(request: Request, party: Party) -> str:
    """A preview does not tell the GM that the night has moved on, so it keeps the old one."""
    present = occasions.night_of(party)
    return present if is_saving(request) else request.POST.get("nights", present)


def _check_same_night(request: Request, party: Party, form: OutingForm) -> None:
    shown = request.POST.get("nights")
    if form.chosen.moves_the_night and shown and shown != occasions.night_of(party):
        raise Refused(Reason("camp.already"))
