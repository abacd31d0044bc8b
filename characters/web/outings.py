"""The form for a march or a camp of the whole party: showing it, and carrying it out."""

from functools import partial

from django.http import HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse

from characters.forms.edits import edit_form, updated_fields
from characters.forms.fields import VersionField
from characters.forms.outings import OutingForm
from characters.forms.schema import as_shown, show_refusal
from characters.models import Party
from characters.pages.outing_preview import action_of, preview_of
from characters.services import occasions, outings
from characters.services.batches import Scene
from characters.services.locking import writing
from characters.web.batches import run_batch
from characters.web.edits import is_saving
from characters.web.prompts import Prompt, ask
from characters.web.requests import Request, posted
from rules.camps import CampNight
from rules.reasons import Reason, Refused
from rules.schema import Schema


def outing_form(request: Request, scene: Scene, kinds: dict[str, type[Schema]]) -> OutingForm:
    make = partial(OutingForm, party=scene.party, present=scene.present, kinds=kinds)
    form = edit_form(make, posted(request), saving=is_saving(request))
    if form.has_night:
        nights = str(occasions.nights_of(scene.party))
        # A preview does not tell the GM of a night that has passed, so it keeps the old count.
        kept = nights if is_saving(request) else request.POST.get("nights", nights)
        form.fields["nights"] = VersionField(kept)
    return form


def carry_out(request: Request, party: Party, form: OutingForm) -> bool:
    """Whether it was done. A refusal becomes an error of the form, or of its chosen part."""
    try:
        with writing():
            if "remember" not in request.POST:  # which only keeps a camp's settings
                _check_up_to_date(request, party, form)
                run_batch(request, party.pk, partial(action_of, form=form))
            if isinstance(night := form.part.parsed, CampNight):
                outings.remember(request.user, party.pk, night, form.sleepers_to_remember)
    except Refused as refusal:
        is_about_part = refusal.path and refusal.path[0] in form.part.fields
        show_refusal(form.part if is_about_part else form, refusal)
        return False
    return True


def _check_up_to_date(request: Request, party: Party, form: OutingForm) -> None:
    """Dice are about to be rolled, so the GM must have seen everything that the form now holds."""
    is_night = isinstance(form.part.parsed, CampNight)
    if is_night and occasions.has_camped_since(party, request.POST.get("nights", "")):
        raise Refused(Reason("camp.already"))
    updated = updated_fields(form, request.POST)
    if names := [each.character.name for each in form.members if each.goes.html_name in updated]:
        raise Refused(Reason("outing.party_changed", names=", ".join(names)))
    staying = [each.sleeper for each in form.members if each.sleeper and each not in form.going]
    if is_night and updated - {field.html_name for sleeper in staying for field in sleeper}:
        raise Refused(Reason("outing.settings_changed"))


def ask_for_outing(
    request: Request, scene: Scene, form: OutingForm, *, title: str, submit: str
) -> HttpResponse:
    """The form with its preview or, for htmx, the preview alone."""
    # A form of its own, so that previewing an untouched form puts no errors on the page.
    typed = request.POST if request.htmx else form.data  # htmx leaves the fields as they are
    if not (isinstance(typed, QueryDict) and typed):
        typed = as_shown(form, *form.subforms)
    foreseen = preview_of(scene, OutingForm(typed, scene.party, scene.present, form.kinds))
    if request.htmx:
        return render(request, "outings/update.html", {"foreseen": foreseen})
    prompt = Prompt(
        title=title,
        form=form,
        submit=submit,
        back=board_or_journey(request, scene.party.pk),
        body="outings/form.html",
        has_preview=True,
        wide=True,
    )
    return ask(request, prompt, foreseen=foreseen, on_journey=_is_on_journey(request))


def board_or_journey(request: Request, party_pk: int) -> str:
    """The address of the page that the request came from."""
    return reverse("journey" if _is_on_journey(request) else "party", args=[party_pk])


def _is_on_journey(request: Request) -> bool:
    return request.GET.get("on") == "journey"
