"""The form for a march or a camp of the whole party: showing it, and carrying it out."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from django.http import HttpResponse, QueryDict
from django.shortcuts import render

from characters.forms.edits import edit_form, updated_fields
from characters.forms.outings import Outing, OutingForm
from characters.forms.schema import as_shown, show_refusal
from characters.pages.outing_preview import preview_of
from characters.pages.outings import action_of
from characters.services.batches import Action, Scene
from characters.services.typed_dice import with_faces
from characters.web.batches import run_batch
from characters.web.edits import is_saving
from characters.web.journeys import board_or_journey
from characters.web.prompts import Prompt, ask
from characters.web.requests import Request, posted
from rules.reasons import Reason, Refused


def outing_form(request: Request, outing: Outing) -> OutingForm:
    return edit_form(partial(OutingForm, outing=outing), posted(request), saving=is_saving(request))


def carry_out(request: Request, party_pk: int, form: OutingForm) -> None:
    def decide(scene: Scene) -> Action:
        return with_faces(action_of(scene, form), form.faces)

    _check_up_to_date(request, form)
    run_batch(request, party_pk, decide)


@contextmanager
def refusals_on_outing(form: OutingForm) -> Iterator[None]:
    """A refusal ends the block, and becomes an error of the form or of its chosen part."""
    try:
        yield
    except Refused as refusal:
        is_about_part = refusal.path and refusal.path[0] in form.part.fields
        show_refusal(form.part if is_about_part else form, refusal)


def ask_for_outing(
    request: Request,
    scene: Scene,
    form: OutingForm,
    *,
    title: str,
    submit: str,
    warning: Reason | None = None,
    under_way: str = "",
    may_only_remember: bool = False,
) -> HttpResponse:
    """The form with its preview or, for htmx, the preview alone."""
    # A form of its own, so that previewing an untouched form puts no errors on the page.
    typed = request.POST if request.htmx else form.data  # htmx leaves the fields as they are
    if not (isinstance(typed, QueryDict) and typed):
        typed = as_shown(form, *form.subforms)
    foreseen = preview_of(scene, OutingForm(typed, form.outing))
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
    return ask(
        request,
        prompt,
        foreseen=foreseen,
        warning=warning,
        under_way=under_way,
        may_only_remember=may_only_remember,
    )


def _check_up_to_date(request: Request, form: OutingForm) -> None:
    """Dice are about to be rolled, so the GM must have seen everything that the form now holds."""
    updated = updated_fields(form, request.POST)
    if names := [each.character.name for each in form.members if each.goes.html_name in updated]:
        raise Refused(Reason("outing.party_changed", names=", ".join(names)))
    in_use = [form.part, *form.sleeper_forms.values()]
    if updated & {field.html_name for part in in_use for field in part}:
        raise Refused(Reason("outing.settings_changed"))
