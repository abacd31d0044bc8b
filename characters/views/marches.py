"""A march for the whole party, foreseen while the GM fills it in."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from characters.pages.outings import march_outing
from characters.services import slips
from characters.services.batches import Scene
from characters.web.edits import is_saving, party_to_edit
from characters.web.journeys import board_or_journey
from characters.web.outings import ask_for_outing, carry_out, outing_form, refusals_on_outing
from characters.web.requests import Request, form_view
from rules.reasons import Refused


@form_view
def march(request: Request, pk: int) -> HttpResponse:
    with party_to_edit(request, pk) as party:
        scene, warning = Scene.of(party), slips.for_setting_off(party)
        form = outing_form(request, march_outing(scene))
        if is_saving(request) and form.is_valid():
            with refusals_on_outing(form):
                if warning and "unwarned" in request.POST:
                    raise Refused(slips.UNSEEN)
                carry_out(request, pk, form)
                return redirect(board_or_journey(request, pk))
    submit = _("Set off anyway") if warning else _("Set off")
    return ask_for_outing(request, scene, form, title=_("March"), submit=submit, warning=warning)
