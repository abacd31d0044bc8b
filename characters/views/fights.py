"""Starting a fight, ending its rounds, and ending it."""

from functools import partial

from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from characters import access
from characters.forms.board import CharactersField, EndFightForm, EndRoundsForm, TickForm
from characters.services import fights
from characters.services.batches import Scene
from characters.web.batches import run_batch
from characters.web.outcome import changed, refused, saved
from characters.web.prompts import Prompt, ask
from characters.web.requests import Request, errors_of, form_view, posted, refusals_as_errors


@form_view
def fighters(request: Request, pk: int) -> HttpResponse:
    party = access.own_party(request.user, pk)
    scene, going_on = Scene.of(party), party.table.fight is not None
    ticked = scene.fighters if going_on else scene.present
    form = TickForm(posted(request), CharactersField(scene.present, ticked, label=_("Who fights")))
    if form.is_valid():
        with refusals_as_errors(form):
            decide = partial(fights.set_fighters, pks=form.cleaned_data["characters"])
            return saved(request, run_batch(request, pk, decide))
    prompt = Prompt(
        title=_("Fighters") if going_on else _("Start a fight"),
        form=form,
        submit=_("Save") if going_on else _("Start"),
        back=party.get_absolute_url(),
        may_be_dialog=True,
    )
    return ask(request, prompt)


@form_view
def end_rounds(request: Request, pk: int) -> HttpResponse:
    form = EndRoundsForm(posted(request))
    is_tap = "tap" in request.POST  # the End round button, which has no form to show an error in
    if form.is_valid():
        with refusals_as_errors(form):
            decide = partial(fights.end_rounds, first=form.cleaned_data["round"], step=form.parsed)
            scene = run_batch(request, pk, decide)
            return changed(request, scene) if is_tap else saved(request, scene)
    party = access.own_party(request.user, pk)
    form.initial["round"] = party.table.fight.round if party.table.fight else 0
    if is_tap:
        return refused(request, party, errors_of(form))
    title, back = _("End several rounds"), party.get_absolute_url()
    return ask(request, Prompt(title=title, form=form, submit=title, back=back, may_be_dialog=True))


@require_POST
def set_down(request: Request, pk: int, character_pk: int) -> HttpResponse:
    decide = partial(fights.set_down, pk=character_pk, down=request.POST.get("down") == "true")
    return changed(request, run_batch(request, pk, decide))


@form_view
def end_fight(request: Request, pk: int) -> HttpResponse:
    party = access.own_party(request.user, pk)
    form = EndFightForm(posted(request))
    if form.is_valid():
        with refusals_as_errors(form):
            decide = partial(fights.end_fight, breather=form.cleaned_data["breather"])
            return saved(request, run_batch(request, pk, decide))
    title, back = _("End the fight"), party.get_absolute_url()
    return ask(request, Prompt(title=title, form=form, submit=title, back=back, may_be_dialog=True))
