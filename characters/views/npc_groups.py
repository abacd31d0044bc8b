"""The buttons beside a group's name on the board."""

from functools import partial

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from characters import access
from characters.services import npc_groups
from characters.web.batches import run_batch
from characters.web.outcome import saved
from characters.web.prompts import Prompt, ask
from characters.web.requests import Request, form_view


@require_POST
def set_hidden(request: Request, pk: int, group_pk: int) -> HttpResponse:
    group = get_object_or_404(access.own_party(request.user, pk).groups, pk=group_pk)
    members = list(group.members.values_list("pk", flat=True))
    hidden = "hidden" in request.POST
    return saved(request, npc_groups.set_hidden(request.user, pk, members, hidden=hidden))


@form_view
def join_fight(request: Request, pk: int, group_pk: int) -> HttpResponse:
    """A GET offers to show a hidden group as it joins."""
    party = access.own_party(request.user, pk)
    group = get_object_or_404(party.groups, pk=group_pk)
    if request.method != "POST":
        prompt = Prompt(
            title=_("%(group)s: join the fight") % {"group": group.name},
            back=party.get_absolute_url(),
            body="board/join_fight.html",
            may_be_dialog=True,
        )
        return ask(request, prompt)
    members = list(group.members.filter(archived=False, absent=False).values_list("pk", flat=True))
    scene = run_batch(request, pk, partial(npc_groups.joining_fight, npc_pks=members))
    if "show" in request.POST:
        return saved(request, npc_groups.set_hidden(request.user, pk, members, hidden=False))
    return saved(request, scene)
