"""The form for a march or a camp of the whole party: showing it, and carrying it out."""

from functools import partial

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse

from characters.forms.outings import OutingForm
from characters.forms.schema import as_shown, show_refusal
from characters.pages.outing_preview import action_of, preview_of
from characters.services import outings
from characters.services.batches import Scene
from characters.services.locking import writing
from characters.web.batches import run_batch
from characters.web.prompts import Prompt, ask
from characters.web.requests import Request, posted
from rules.camps import CampNight
from rules.reasons import Refused


def carry_out(request: Request, party_pk: int, form: OutingForm) -> bool:
    """Whether it was done. A refusal becomes an error of the form, or of its chosen part."""
    try:
        with writing():
            if "remember" not in request.POST:  # which only keeps a camp's settings
                run_batch(request, party_pk, partial(action_of, form=form))
            if isinstance(night := form.part.parsed, CampNight):
                outings.remember(request.user, party_pk, night, form.sleepers)
    except Refused as refusal:
        is_about_part = refusal.path and refusal.path[0] in form.part.fields
        show_refusal(form.part if is_about_part else form, refusal)
        return False
    return True


def ask_for_outing(
    request: Request, scene: Scene, form: OutingForm, *, title: str, submit: str
) -> HttpResponse:
    """The form with its preview or, for htmx, the preview alone."""
    # A form of its own, so that previewing an untouched form puts no errors on the page.
    typed = posted(request) or as_shown(form, *form.subforms)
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
