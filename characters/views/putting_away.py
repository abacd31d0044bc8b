"""Taking NPCs off the board, and then bringing them back or deleting them."""

from django.contrib import messages
from django.http import HttpResponse
from django.utils.translation import gettext as _

from characters.forms.npcs import ChooseNpcsForm
from characters.models import Character, Party
from characters.models.character import members_of
from characters.pages.npcs import sets_of
from characters.services import npc_groups, npcs
from characters.web.edits import party_to_edit
from characters.web.outcome import saved
from characters.web.prompts import Prompt, ask
from characters.web.requests import Request, form_view, posted, refusals_as_errors


@form_view
def put_away(request: Request, pk: int) -> HttpResponse:
    """Ticks those whom `?npcs=` names, or else the groups that are all down."""
    with party_to_edit(request, pk) as party:
        offered, away = _on_board_and_away(party)
        sets = sets_of(offered)
        if named := " ".join(request.GET.getlist("npcs")).split():
            ticked = [npc for npc in offered if str(npc.pk) in named]
        else:
            ticked = [npc for each in sets if each.is_down for npc in each.members]
        form = ChooseNpcsForm(posted(request), offered, ticked)
        if form.is_valid():
            with refusals_as_errors(form):
                chosen = form.cleaned_data["npcs"]
                return saved(request, npc_groups.put_away(request.user, pk, chosen))
    prompt = Prompt(
        title=_("Put away NPCs"),
        form=form,
        help=_("They leave the board, and nothing is deleted. Undo brings them back."),
        submit=_("Put away"),
        back=party.get_absolute_url(),
        body="npcs/put_away.html",
        may_be_dialog=True,
    )
    return ask(request, prompt, party=party, sets=sets, away=len(away))


@form_view
def those_away(request: Request, pk: int) -> HttpResponse:
    """Ticks no one, unless it is asked for `?all`."""
    with party_to_edit(request, pk) as party:
        _on_board, offered = _on_board_and_away(party)
        form = ChooseNpcsForm(posted(request), offered, offered if "all" in request.GET else [])
        if form.is_valid():
            with refusals_as_errors(form):
                chosen = form.cleaned_data["npcs"]
                if "delete" not in request.POST:
                    return saved(request, npc_groups.put_away(request.user, pk, chosen, away=False))
                names = npc_groups.names_of([npc for npc in offered if npc.pk in chosen])
                party = npcs.clear_away(request.user, pk, chosen)
                messages.info(request, _("Deleted for good: %(names)s.") % {"names": names})
                return saved(request, party)
    prompt = Prompt(
        title=_("NPCs who are put away"),
        form=form,
        help=_("They come back as they left. Deleting them keeps only their lines in the log."),
        submit=_("Bring back") if offered else "",
        back=party.get_absolute_url(),
        body="npcs/away.html",
        may_be_dialog=True,
    )
    return ask(request, prompt, party=party, sets=sets_of(offered)[::-1])


def _on_board_and_away(party: Party) -> tuple[list[Character], list[Character]]:
    """A companion is never offered. It is away only if it was archived, or its arrival undone."""
    members = members_of(party)
    on_board = [each for each in members if each.is_foe and not each.is_put_away]
    return on_board, [each for each in members if each.is_put_away]
