"""A player's way into a party, and out again."""

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from characters import access
from characters.forms.character import CharacterForm
from characters.forms.party import JoinForm
from characters.models import Party, User
from characters.services import claims, membership
from characters.services.characters import Draft
from characters.views.accounts import user_or_guest
from characters.views.characters import fill_in
from characters.web import throttles
from characters.web.replies import ask
from characters.web.requests import Request, attempt, form_view, posted, request_key


@login_not_required
@form_view
def join(request: HttpRequest, invitation: str) -> HttpResponse:
    party = _invited_to(request, invitation)
    if party is None:
        return render(request, "parties/no_invitation.html", status=404)
    form = JoinForm(posted(request), signed_in=request.user.is_authenticated)
    if onward := attempt(form, lambda: _join(request, party, form)):
        return redirect(onward)
    user = request.user
    claimable = [
        character
        for character in party.characters.filter(archived=False).select_related("owner")
        if access.may_be_claimed(character, party) and character.owner != user
    ]
    context = {
        "party": party,
        "form": form,
        "prepared": [character for character in claimable if not character.owner],
        "played": [character for character in claimable if character.owner],
    }
    if isinstance(user, User):
        own = user.characters.filter(system_key=party.system_key, archived=False)
        context["own"] = own.select_related("party").order_by("name")
    return render(request, "parties/join.html", context, status=422 if form.is_bound else 200)


def _invited_to(request: HttpRequest, invitation: str) -> Party | None:
    throttles.WRONG_INVITATIONS.check(request)
    party = access.invited_to(invitation).first()
    if party is None:
        throttles.WRONG_INVITATIONS.count(request)
    return party


def _join(request: HttpRequest, party: Party, form: JoinForm) -> str:
    player = user_or_guest(request, form.cleaned_data.get("name", ""))
    if pk := form.cleaned_data["bring"]:
        return membership.bring(player, party.invitation, pk).get_absolute_url()
    if pk := form.cleaned_data["take"]:
        return claims.claim(player, party.invitation, pk, as_prepared=True).get_absolute_url()
    if pk := form.cleaned_data["claim"]:
        claims.claim(player, party.invitation, pk)
        return reverse("await_approval", args=[pk])
    return reverse("join_with_new", args=[party.invitation])


@require_safe
def await_approval(request: Request, character_pk: int) -> HttpResponse:
    claim = request.user.claims.filter(character=character_pk).select_related("character").first()
    if request.htmx:
        return HttpResponse(status=204) if claim else HttpResponseClientRefresh()
    if character := request.user.characters.filter(pk=character_pk).first():
        return redirect(character)
    return render(request, "parties/waiting.html", {"claim": claim})


@form_view
def join_with_new(request: Request, invitation: str) -> HttpResponse:
    party = _invited_to(request, invitation)
    if party is None:
        raise Http404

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
