"""Adding NPCs, and what the GM does with one of them."""

from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from characters import access
from characters.forms.board import CharactersField, TickForm
from characters.forms.npcs import FromBestiaryForm, MoveToGroupForm, NpcForm
from characters.pages.bestiary import buttons_of
from characters.pages.npcs import group_names
from characters.services import bestiary, npc_groups, npcs
from characters.web.arrivals import send_in
from characters.web.character_form import draft_of
from characters.web.outcome import saved, way_back
from characters.web.prompts import Prompt, ask
from characters.web.requests import Request, form_view, posted, refusals_as_errors


@form_view
def add(request: Request, pk: int) -> HttpResponse:
    """The dialog has two forms, and that of the bestiary posts a `beast`."""
    party = access.own_party(request.user, pk)
    groups, beasts = group_names(party), request.user.beasts.all().of_system(party.system)
    is_stocked = "beast" in request.POST
    stocked = FromBestiaryForm(request.POST if is_stocked else None, groups, beasts)
    typed = NpcForm(None if is_stocked else posted(request), party, groups)
    form = stocked if is_stocked else typed
    if form.is_valid():
        with refusals_as_errors(form):
            if is_stocked:
                draft = bestiary.draft_of(stocked.cleaned_data["beast"])
            else:
                draft = draft_of(typed.cleaned_data["name"], typed)
            return saved(request, send_in(request, party, draft, form))
    prompt = Prompt(
        title=_("Add NPCs"),
        form=form,
        back=party.get_absolute_url(),
        body="npcs/add.html",
        may_be_dialog=True,
    )
    buttons = buttons_of(request.user, party.system)
    return ask(request, prompt, party=party, stocked=stocked, typed=typed, beasts=buttons)


@form_view
def move_to_group(request: Request, pk: int) -> HttpResponse:
    npc = access.character(request.user, pk)
    if not npc.npc or npc.party is None:
        raise Http404
    form = MoveToGroupForm(posted(request), npc, group_names(npc.party, with_group=npc.group_id))
    if form.is_valid():
        group_pk, new_name = form.cleaned_data["group"], form.cleaned_data["new_name"]
        with refusals_as_errors(form):
            if name := form.cleaned_data.get("renamed"):
                return saved(request, npc_groups.rename_group_of(request.user, pk, name))
            return saved(request, npc_groups.move_to(request.user, pk, group_pk, new_name=new_name))
    prompt = Prompt(
        title=_("The group of %(name)s") % {"name": npc.name},
        form=form,
        help=_("A group is shown, joins a fight and is put away as one."),
        submit=_("Save"),
        back=way_back(request, npc),
        may_be_dialog=True,
    )
    return ask(request, prompt)


@require_POST
def set_hidden(request: Request, pk: int) -> HttpResponse:
    character = npcs.set_hidden(request.user, pk, hidden="hidden" in request.POST)
    return saved(request, character)


@form_view
def clear_away(request: Request, pk: int) -> HttpResponse:
    """Deletes in one step. It is kept for programs, and the pages lead to `putting_away`."""
    party = access.own_party(request.user, pk)
    offered = list(party.characters.foes().filter(archived=False).order_by("pk"))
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
