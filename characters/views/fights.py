from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from characters import access
from characters.forms.board import CharactersField, EndFightForm, EndRoundsForm, TickForm
from characters.services import fights
from characters.services.batches import Scene
from characters.views.gm import run
from characters.web.outcome import changed, refused
from characters.web.replies import PANEL, ask
from characters.web.requests import Request, attempt, errors_of, form_view, posted


@form_view
def fighters(request: Request, pk: int) -> HttpResponse:
    party = access.own_party(request.user, pk)
    now, going_on = Scene.of(party), party.table.fight is not None
    ticks = CharactersField(
        now.present, now.fighters if going_on else now.present, label=_("Who fights")
    )
    form = TickForm(posted(request), ticks)
    if done := attempt(
        form,
        lambda: run(
            request,
            party,
            lambda scene: fights.set_fighters(scene, form.cleaned_data["characters"]),
        ),
    ):
        return changed(request, done, close=PANEL)
    return ask(
        request,
        form,
        title=_("Fighters") if going_on else _("Start a fight"),
        submit=_("Save") if going_on else _("Start"),
        back=party.get_absolute_url(),
        slot=PANEL,
    )


@form_view
def end_rounds(request: Request, pk: int) -> HttpResponse:
    party = access.own_party(request.user, pk)
    form = EndRoundsForm(posted(request), party.table.fight.round if party.table.fight else 0)
    is_tap = "tap" in request.POST
    if done := attempt(
        form,
        lambda: run(
            request,
            party,
            lambda scene: fights.end_rounds(scene, form.cleaned_data["round"], form.parsed),
        ),
    ):
        return changed(request, done, close=None if is_tap else PANEL)
    if is_tap:
        return refused(request, party, errors_of(form))
    title = _("End several rounds")
    return ask(request, form, title=title, submit=title, back=party.get_absolute_url(), slot=PANEL)


@require_POST
def set_down(request: Request, pk: int, character_pk: int) -> HttpResponse:
    party, down = access.own_party(request.user, pk), request.POST.get("down") == "true"
    return changed(
        request, run(request, party, lambda scene: fights.set_down(scene, character_pk, down=down))
    )


@form_view
def end_fight(request: Request, pk: int) -> HttpResponse:
    party = access.own_party(request.user, pk)
    form = EndFightForm(posted(request))
    if done := attempt(
        form,
        lambda: run(request, party, lambda scene: fights.end_fight(scene, **form.cleaned_data)),
    ):
        return changed(request, done, close=PANEL)
    title = _("End the fight")
    return ask(request, form, title=title, submit=title, back=party.get_absolute_url(), slot=PANEL)
