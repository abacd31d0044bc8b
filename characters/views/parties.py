"""Starting a party, and the GM's housekeeping."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from characters import access
from characters.forms.party import PartyForm, PartyNameForm
from characters.services import parties
from characters.views.replies import ask
from characters.views.requests import Request, attempt, form_view, posted, request_key
from rules.systems import SYSTEMS


@form_view
def new(request: Request) -> HttpResponse:
    form = PartyForm(posted(request))
    if form.is_valid():
        name, system = form.cleaned_data["name"], SYSTEMS[form.cleaned_data["system"]]
        return redirect(parties.start(request.user, name, system, key=request_key(request)))
    return ask(request, form, title=_("New party"), submit=_("Start party"), back=reverse("home"))


@form_view
def settings(request: Request, pk: int) -> HttpResponse:
    party = access.own_party(request.user, pk)
    form = PartyNameForm(posted(request), initial={"name": party.name})
    if attempt(form, lambda: parties.rename(request.user, pk, form.cleaned_data["name"])):
        return redirect(party)
    return ask(
        request,
        form,
        title=_("Party settings"),
        submit=_("Rename"),
        back=party.get_absolute_url(),
        body="parties/settings.html",
        party=party,
        characters=party.characters.select_related("owner").order_by("pk"),
    )


@form_view
def delete(request: Request, pk: int) -> HttpResponse:
    party = access.own_party(request.user, pk)
    if request.method == "POST":
        parties.delete(request.user, pk)
        messages.info(request, _("%(name)s has been deleted.") % {"name": party.name})
        return redirect("home")
    return ask(
        request,
        None,
        title=_("Delete %(name)s?") % {"name": party.name},
        help=_("Players keep their characters and logs. Characters with no player go for good."),
        submit=_("Delete for good"),
        danger=True,
        back=party.get_absolute_url(),
    )
