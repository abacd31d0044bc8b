"""NPCs who travel with the party."""

from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _

from characters import access
from characters.forms.npcs import TravelsAsForm
from characters.services import companions
from characters.web.outcome import saved, way_back
from characters.web.prompts import Prompt, ask
from characters.web.requests import Request, form_view, posted


@form_view
def travels_as(request: Request, pk: int) -> HttpResponse:
    npc = access.character(request.user, pk)
    if not npc.npc:
        raise Http404
    form = TravelsAsForm(posted(request), initial={"travels_as": npc.travels_as})
    if form.is_valid():
        chosen = form.cleaned_data["travels_as"]
        return saved(request, companions.set_travels_as(request.user, pk, chosen))
    prompt = Prompt(
        title=npc.name,
        form=form,
        help=_(
            "A companion marches and camps with the party, and stays when the foes are put away. "
            "Unless it is hidden, players see its hit points and gear, and can heal it."
        ),
        submit=_("Save"),
        back=way_back(request, npc),
        may_be_dialog=True,
    )
    return ask(request, prompt)
