"""Starting a fight, ending its rounds, and ending it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import get_args

from django.forms import Form
from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from characters import access
from characters.forms.board import EndFightForm, EndRoundsForm, FightersForm
from characters.forms.edits import edit_form, rebased_form
from characters.forms.fields import VersionField
from characters.forms.leaving import is_ticked
from characters.models import Party
from characters.models.character import party_first
from characters.pages.npcs import sets_of
from characters.services import fights, npc_groups, occasions, packs
from characters.services.batches import Action, Scene
from characters.web.batches import run_batch
from characters.web.edits import party_to_edit
from characters.web.outcome import changed, refused, saved
from characters.web.prompts import Prompt, ask
from characters.web.requests import Request, errors_of, form_view, posted, refusals_as_errors
from rules.conditions import Cause
from rules.reasons import Reason, Refused
from rules.wording import say


@form_view
def fighters(request: Request, pk: int) -> HttpResponse:
    with party_to_edit(request, pk) as party:
        scene, going_on = Scene.of(party), party.table.fight is not None
        make = partial(FightersForm, present=scene.present, new=not going_on)
        if _is_for_another_fight(request, party):
            form = rebased_form(make, request.POST)
            form.add_error(None, _say_which_fight(scene))
        else:
            form = edit_form(make, posted(request))
        if form.is_valid():
            with refusals_as_errors(form):
                pks = form.cleaned_data["characters"]
                scene = run_batch(request, pk, partial(fights.set_fighters, pks=pks))
                if form.cleaned_data.get("show"):
                    return saved(
                        request, npc_groups.set_hidden(request.user, pk, pks, hidden=False)
                    )
                return saved(request, scene)
    title, submit = (_("Fighters"), _("Save")) if going_on else (_("Start a fight"), _("Start"))
    prompt = replace(_prompt(party, form, title, submit), body="board/fighters.html")
    return ask(request, prompt, sets=sets_of(party_first(scene.present)))


@form_view
def end_rounds(request: Request, pk: int) -> HttpResponse:
    form = EndRoundsForm(posted(request))
    is_tap = "tap" in request.POST  # the End round button, which has no form to show an error in
    if form.is_valid():
        with refusals_as_errors(form):
            decide = partial(fights.end_rounds, first=form.cleaned_data["round"], step=form.parsed)
            scene = _run_in_same_fight(request, pk, decide)
            return changed(request, scene) if is_tap else saved(request, scene)
    party = access.own_party(request.user, pk)
    if is_tap:
        return refused(request, party, errors_of(form))
    form.show_round(party.table.fight.round if party.table.fight else 0)
    return ask(request, _prompt(party, form, _("End several rounds"), _("End several rounds")))


@require_POST
def set_down(request: Request, pk: int, character_pk: int) -> HttpResponse:
    cause = next((each for each in get_args(Cause) if each == request.POST.get("cause")), None)
    down = cause is not None or request.POST.get("down") == "true"
    decide = partial(fights.set_down, pk=character_pk, down=down, cause=cause)
    return changed(request, run_batch(request, pk, decide))


@form_view
def end_fight(request: Request, pk: int) -> HttpResponse:
    party = access.own_party(request.user, pk)
    form = EndFightForm(posted(request), packs.after_a_fight(Scene.of(party)))
    if form.is_valid():
        with refusals_as_errors(form):
            breather, pick_up = form.cleaned_data["breather"], is_ticked(form, "pick_up")
            decide = partial(fights.end_fight, breather=breather, pick_up=pick_up)
            return saved(request, _run_in_same_fight(request, pk, decide))
    return ask(request, _prompt(party, form, _("End the fight"), _("End the fight")))


def _prompt(party: Party, form: Form, title: str, submit: str) -> Prompt:
    form.fields["fight"] = VersionField(occasions.fight_of(party))
    back = party.get_absolute_url()
    return Prompt(title=title, form=form, submit=submit, back=back, may_be_dialog=True)


def _is_for_another_fight(request: Request, party: Party) -> bool:
    return "fight" in request.POST and request.POST["fight"] != occasions.fight_of(party)


def _run_in_same_fight(request: Request, pk: int, decide: Callable[[Scene], Action]) -> Scene:
    def checked(scene: Scene) -> Action:
        if scene.party.table.fight and _is_for_another_fight(request, scene.party):
            raise Refused(Reason("fight.another"))
        return decide(scene)

    return run_batch(request, pk, checked)


def _say_which_fight(scene: Scene) -> str:
    if scene.party.table.fight is None:
        return say(Reason("fight.over"))
    return say(Reason("fight.begun", names=", ".join(each.name for each in scene.fighters)))
