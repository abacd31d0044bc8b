"""Inviting players, and their coming and going."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from characters import access
from characters.forms.character import CharacterForm
from characters.forms.party import CharacterChoiceForm
from characters.services import membership
from characters.services.characters import Draft
from characters.views.characters import fill_in
from characters.views.replies import PANEL, ask
from characters.views.requests import Request, attempt, form_view, posted, request_key


@require_safe
def invite(request: Request, pk: int) -> HttpResponse:
    party = access.own_party(request.user, pk)
    return ask(
        request,
        None,
        title=_("Invite players"),
        back=party.get_absolute_url(),
        slot=PANEL,
        body="parties/invite.html",
        link=request.build_absolute_uri(reverse("join", args=[party.invitation])),
    )


@form_view
def join(request: Request, invitation: str) -> HttpResponse:
    party = get_object_or_404(access.invited_to(invitation))
    form = CharacterChoiceForm(posted(request))
    if character := attempt(
        form, lambda: membership.bring(request.user, invitation, form.cleaned_data["character"])
    ):
        return redirect(character)
    own = request.user.characters.filter(system_key=party.system_key, archived=False)
    context = {"party": party, "form": form, "own": own.select_related("party").order_by("name")}
    return render(request, "parties/join.html", context, status=422 if form.is_bound else 200)


@form_view
def join_with_new(request: Request, invitation: str) -> HttpResponse:
    party = get_object_or_404(access.invited_to(invitation))

    def save(draft: Draft) -> str:
        key = request_key(request)
        return membership.join_with_new(request.user, invitation, draft, key=key).get_absolute_url()

    form = CharacterForm(posted(request), party=party)
    return fill_in(request, form, save, back=reverse("join", args=[invitation]))


@form_view
def leave(request: Request, pk: int) -> HttpResponse:
    character = access.character(request.user, pk)
    party = character.party
    if party is None:
        return redirect(character)
    names = {"name": character.name, "party": party.name}
    if request.method == "POST":
        membership.leave(request.user, pk)
        messages.info(request, _("%(name)s has left %(party)s.") % names)
        return redirect(character if character.owner_id == request.user.pk else party)
    return ask(
        request,
        None,
        title=_("Take %(name)s out of %(party)s?") % names,
        help=_("The player keeps the sheet and its log. The party's house rules stop applying."),
        submit=_("Leave the party"),
        back=character.get_absolute_url(),
    )
