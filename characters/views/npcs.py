from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from characters import access
from characters.forms.board import CharactersField, NpcForm, TickForm
from characters.services import npcs
from characters.web.character_form import draft_of
from characters.web.outcome import saved
from characters.web.prompts import Prompt, ask
from characters.web.requests import Request, form_view, posted, refusals_as_errors


@form_view
def add(request: Request, pk: int) -> HttpResponse:
    party = access.own_party(request.user, pk)
    form = NpcForm(posted(request), party)
    if form.is_valid():
        with refusals_as_errors(form):
            typed = form.cleaned_data
            draft, number = draft_of(typed["name"], form), typed["number"]
            added = npcs.add(request.user, pk, draft, number, hidden=typed["hidden"])
            return saved(request, added)
    prompt = Prompt(
        title=_("Add NPCs"),
        form=form,
        submit=_("Add"),
        back=party.get_absolute_url(),
        may_be_dialog=True,
    )
    return ask(request, prompt)


@require_POST
def set_hidden(request: Request, pk: int) -> HttpResponse:
    character = npcs.set_hidden(request.user, pk, hidden="hidden" in request.POST)
    return saved(request, character)


@form_view
def clear_away(request: Request, pk: int) -> HttpResponse:
    party = access.own_party(request.user, pk)
    offered = list(party.characters.filter(npc=True, archived=False).order_by("pk"))
    # Those who are still fighting, or waiting unseen, are most likely still wanted.
    spent = [npc for npc in offered if not npc.hidden and (npc.is_down or not npc.fight)]
    form = TickForm(posted(request), CharactersField(offered, spent, label=_("Which ones")))
    if form.is_valid():
        with refusals_as_errors(form):
            cleared = npcs.clear_away(request.user, pk, form.cleaned_data["characters"])
            return saved(request, cleared)
    prompt = Prompt(
        title=_("Clear away NPCs"),
        form=form,
        help=_("Their sheets go for good. Their lines stay in the party's log."),
        submit=_("Clear away"),
        danger=True,
        back=party.get_absolute_url(),
        may_be_dialog=True,
    )
    return ask(request, prompt)
