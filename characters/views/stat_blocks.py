"""Making NPCs or a player's character from a stat block, and reading it afterwards."""

from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from characters import access
from characters.forms.npcs import PastedNpcsForm
from characters.pages.npcs import group_names
from characters.services import bestiary, characters, membership
from characters.services.characters import Draft
from characters.services.locking import locked_party
from characters.web import pasting
from characters.web.arrivals import send_in
from characters.web.guests import invited_to
from characters.web.outcome import way_back
from characters.web.prompts import Prompt, ask
from characters.web.requests import Request, form_view


@require_safe
def show(request: Request, pk: int) -> HttpResponse:
    character = access.character(request.user, pk)
    back = way_back(request, character)
    prompt = Prompt(
        title=character.name, back=back, body="pasting/kept.html", may_be_dialog=True, wide=True
    )
    return ask(request, prompt, text=character.stat_block)


@form_view
def npcs(request: Request, pk: int) -> HttpResponse:
    party = access.own_party(request.user, pk)
    options = PastedNpcsForm(pasting.corrections(request), group_names(party))

    def save(draft: Draft) -> HttpResponse:
        with locked_party(request.user, pk):  # both or neither
            address = send_in(request, party, draft, options)
            if options.cleaned_data["keep"]:
                bestiary.add(request.user, draft)
            return redirect(address)

    submit, back = _("Add NPCs"), party.get_absolute_url()
    return pasting.stat_block(
        request, party.system, save, submit=submit, back=back, options=options
    )


@form_view
def new_character(request: Request) -> HttpResponse:
    def save(draft: Draft) -> HttpResponse:
        return redirect(characters.create(request.user, draft))

    back = reverse("new_character")
    return pasting.stat_block(request, None, save, submit=_("Make character"), back=back)


@form_view
def prepare(request: Request, pk: int) -> HttpResponse:
    party = access.own_party(request.user, pk)

    def save(draft: Draft) -> HttpResponse:
        characters.prepare(request.user, pk, draft)
        return redirect(party)

    back = reverse("prepare_character", args=[pk])
    return pasting.stat_block(request, party.system, save, submit=_("Make character"), back=back)


@form_view
def join(request: Request, invitation: str) -> HttpResponse:
    party = invited_to(request, invitation)
    if party is None:
        raise Http404

    def save(draft: Draft) -> HttpResponse:
        return redirect(membership.join_with_new(request.user, invitation, draft))

    back = reverse("join_with_new", args=[invitation])
    return pasting.stat_block(request, party.system, save, submit=_("Make character"), back=back)
