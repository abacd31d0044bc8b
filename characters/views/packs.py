"""Dropping and picking up packs, for the whole party at once."""

from django.http import HttpResponse
from django.utils.translation import gettext as _

from characters import access
from characters.pages.packs import party_packs
from characters.services import packs
from characters.services.batches import Scene
from characters.web.batches import run_batch
from characters.web.outcome import refused, saved
from characters.web.prompts import Prompt, ask
from characters.web.requests import Request, form_view
from rules.reasons import Refused
from rules.wording import say


@form_view
def packs_of_party(request: Request, pk: int) -> HttpResponse:
    party = access.own_party(request.user, pk)
    if request.method == "POST":
        decide = packs.pick_up_all if request.POST.get("do") == "pick_up" else packs.drop_all
        try:
            return saved(request, run_batch(request, pk, decide))
        except Refused as refusal:
            return refused(request, party, say(refusal.reason))
    prompt = Prompt(
        title=_("Packs"),
        back=party.get_absolute_url(),
        body="board/packs.html",
        may_be_dialog=True,
    )
    return ask(request, prompt, packs=party_packs(Scene.of(party)))
