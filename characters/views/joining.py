"""A player's way into a party, and out again."""

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from characters import access
from characters.forms.character import CharacterForm
from characters.forms.party import JoinForm
from characters.models import Notice, User
from characters.pages.invitation import characters_on_offer
from characters.services import allowances, claims, membership
from characters.web.character_form import ask_for_character, draft_of, is_ready_to_save
from characters.web.guests import invited_to, no_invitation, user_or_guest
from characters.web.prompts import Prompt, ask
from characters.web.requests import Request, form_view, posted, refusals_as_errors


@login_not_required
@form_view
def join(request: HttpRequest, invitation: str) -> HttpResponse:
    party = invited_to(request, invitation)
    if party is None:
        return no_invitation(request)
    form = JoinForm(posted(request), signed_in=request.user.is_authenticated)
    if form.is_valid():
        name = form.cleaned_data.get("name", "")
        with refusals_as_errors(form), user_or_guest(request, name) as player:
            if pk := form.cleaned_data["bring"]:
                return redirect(membership.bring(player, party.invitation, pk))
            if pk := form.cleaned_data["take"]:
                return redirect(claims.claim(player, party.invitation, pk, as_prepared=True))
            if pk := form.cleaned_data["claim"]:
                claims.claim(player, party.invitation, pk)
                return redirect("await_approval", pk)
            allowances.check_room_in_party(party)  # before they fill in a character in vain
            return redirect("join_with_new", party.invitation)
    reader = request.user if isinstance(request.user, User) else None
    context = {"party": party, "form": form, "on_offer": characters_on_offer(party, reader)}
    return render(request, "parties/join.html", context, status=422 if form.is_bound else 200)


@require_safe
def await_approval(request: Request, character_pk: int) -> HttpResponse:
    claim = request.user.claims.filter(character=character_pk).select_related("character").first()
    if request.htmx:
        return HttpResponse(status=204) if claim else HttpResponseClientRefresh()
    if character := request.user.characters.filter(pk=character_pk).first():
        return redirect(character)
    ending = request.user.notices.all().about(Notice.Subject.OWN_CLAIM, character_pk).first()
    return render(request, "parties/waiting.html", {"claim": claim, "ending": ending})


@require_POST
def claim_back(request: Request, character_pk: int) -> HttpResponse:
    claims.claim_back(request.user, character_pk)
    return redirect("await_approval", character_pk)


@form_view
def join_with_new(request: Request, invitation: str) -> HttpResponse:
    party = invited_to(request, invitation)
    if party is None:
        raise Http404
    form = CharacterForm(posted(request), party=party)
    if is_ready_to_save(request, form):
        with refusals_as_errors(form):
            draft = draft_of(form.cleaned_data["name"], form.part)
            return redirect(membership.join_with_new(request.user, invitation, draft))
    back, paste_url = (reverse(name, args=[invitation]) for name in ("join", "join_with_pasted"))
    return ask_for_character(request, form, back=back, paste_url=paste_url)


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
    prompt = Prompt(
        title=_("Take %(name)s out of %(party)s?") % names,
        help=_("The player keeps the sheet and its log. The party's house rules stop applying."),
        submit=_("Leave the party"),
        back=character.get_absolute_url(),
    )
    return ask(request, prompt)
