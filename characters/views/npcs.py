from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from characters import access
from characters.forms.board import CharactersField, NpcForm, TickForm
from characters.services import npcs
from characters.views.characters import draft_of
from characters.web.outcome import changed
from characters.web.replies import PANEL, ask
from characters.web.requests import Request, attempt, form_view, posted, request_key


@form_view
def add(request: Request, pk: int) -> HttpResponse:
    party = access.own_party(request.user, pk)
    form = NpcForm(posted(request), party)
    if done := attempt(
        form,
        lambda: npcs.add(
            request.user,
            pk,
            draft_of(form.cleaned_data["name"], form),
            form.cleaned_data["number"],
            hidden=form.cleaned_data["hidden"],
            key=request_key(request),
        ),
    ):
        return changed(request, done, close=PANEL)
    return ask(
        request,
        form,
        title=_("Add NPCs"),
        submit=_("Add"),
        back=party.get_absolute_url(),
        slot=PANEL,
        layout="npc",
    )


@require_POST
def set_hidden(request: Request, pk: int) -> HttpResponse:
    character = npcs.set_hidden(request.user, pk, hidden="hidden" in request.POST)
    return changed(request, character, close=PANEL)


@form_view
def clear_away(request: Request, pk: int) -> HttpResponse:
    party = access.own_party(request.user, pk)
    offered = list(party.characters.filter(npc=True, archived=False).order_by("pk"))
    # Those who are still fighting, or waiting unseen, are most likely wanted yet.
    spent = [npc for npc in offered if not npc.hidden and (npc.is_down or not npc.fight)]
    form = TickForm(posted(request), CharactersField(offered, spent, label=_("Which ones")))
    if done := attempt(
        form, lambda: npcs.clear_away(request.user, pk, form.cleaned_data["characters"])
    ):
        return changed(request, done, close=PANEL)
    return ask(
        request,
        form,
        title=_("Clear away NPCs"),
        help=_("They are deleted with their logs. This cannot be undone."),
        submit=_("Clear away"),
        danger=True,
        back=party.get_absolute_url(),
        slot=PANEL,
    )
