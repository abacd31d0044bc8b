"""Starting a party, and the GM's housekeeping."""

from functools import partial

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from characters import access
from characters.forms.edits import edit_form
from characters.forms.party import HandOverForm, PartyForm, PartyNameForm
from characters.services import allowances, membership, parties
from characters.site_names import in_readers_language
from characters.web.addresses import next_url
from characters.web.edits import party_to_edit
from characters.web.guests import check_may_run_parties
from characters.web.prompts import Prompt, ask
from characters.web.requests import Request, form_view, posted, refusals_as_errors
from rules.systems import SYSTEMS


@form_view
def new(request: Request) -> HttpResponse:
    check_may_run_parties(request.user)
    form = PartyForm(posted(request))
    if form.is_valid():
        name, system = form.cleaned_data["name"], SYSTEMS[form.cleaned_data["system"]]
        return redirect(parties.start(request.user, name, system))
    prompt = Prompt(title=_("New party"), form=form, submit=_("Start party"), back=reverse("home"))
    return ask(request, prompt)


@form_view
def settings(request: Request, pk: int) -> HttpResponse:
    with party_to_edit(request, pk) as party:
        form = edit_form(partial(PartyNameForm, initial={"name": party.name}), posted(request))
        if form.is_valid():
            with refusals_as_errors(form):
                parties.rename(request.user, pk, form.cleaned_data["name"])
                return redirect(party)
    prompt = Prompt(
        title=_("Party settings"),
        form=form,
        submit=_("Rename"),
        back=party.get_absolute_url(),
        body="parties/settings.html",
    )
    players = party.players.order_by("display_name")
    listed = party.characters.exclude(npc=True, archived=True)
    characters = listed.select_related("owner").order_by("npc", "pk")
    away = party.characters.filter(npc=True, archived=True).count()
    return ask(request, prompt, party=party, players=players, characters=characters, away=away)


@form_view
def remove_player(request: Request, pk: int, player_pk: int) -> HttpResponse:
    party = access.own_party(request.user, pk)
    name = in_readers_language(get_object_or_404(party.players, pk=player_pk).display_name)
    back = reverse("party_settings", args=[pk])
    if request.method == "POST":
        membership.remove_player(request.user, pk, player_pk)
        return redirect(back)
    prompt = Prompt(
        title=_("Remove %(name)s from the party?") % {"name": name},
        help=_(
            "They keep their characters. Make a new invitation link if they must not come back."
        ),
        submit=_("Remove"),
        back=back,
    )
    return ask(request, prompt)


@form_view
def hand_over(request: Request, pk: int, player_pk: int) -> HttpResponse:
    party = access.own_party(request.user, pk)
    player = get_object_or_404(party.players, pk=player_pk)
    name = {"name": in_readers_language(player.display_name)}
    back = next_url(request) if "next" in request.GET else reverse("party_settings", args=[pk])
    if request.method == "POST":
        needs_password = "needs_password" in request.POST
        party = parties.hand_over(request.user, pk, player_pk, needs_password=needs_password)
        if party.gm_id == player_pk:
            messages.info(request, _("%(name)s is now the GM.") % name)
            return redirect(next_url(request))
        asked = _("%(name)s has been asked to set a password. Hand the party over after that.")
        messages.info(request, asked % name)
        return redirect(back)
    allowances.check_room_to_take_over(player, party)  # before asking what would be refused
    if player.is_guest:
        submit = _("Ask them to set a password")
        advice = _(
            "They are a guest, so the party would be lost with their browser's cookies. They need "
            "a password first. You stay the GM for now."
        )
    else:
        submit = _("Hand the party over")
        advice = _(
            "They get the board, the NPCs, the whole log and the GM's note. You stay only if you "
            "have a character here."
        )
    title = _("Make %(name)s the GM?") % name
    return ask(
        request, Prompt(title=title, form=HandOverForm(), help=advice, submit=submit, back=back)
    )


@form_view
def delete(request: Request, pk: int) -> HttpResponse:
    party = access.own_party(request.user, pk)
    if request.method == "POST":
        parties.delete(request.user, pk)
        messages.info(request, _("%(name)s has been deleted.") % {"name": party.name})
        return redirect("home")
    kept = _("Players keep their characters and logs. Characters with no player go for good.")
    lost = _("What is in the loot pile is lost.") if party.pile.items else ""
    prompt = Prompt(
        title=_("Delete %(name)s?") % {"name": party.name},
        help=f"{kept} {lost}".strip(),
        submit=_("Delete for good"),
        danger=True,
        back=party.get_absolute_url(),
    )
    return ask(request, prompt)
