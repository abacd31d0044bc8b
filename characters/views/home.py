from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from characters import access
from characters.forms.party import SystemChoiceForm
from characters.models import User
from characters.models.character import owned_by
from characters.pages.bestiary import systems_run_by
from characters.pages.home import claimed_from, offers_to
from characters.services.allowances import may_run_parties
from characters.services.example import make_example
from characters.site_names import GUEST
from characters.web.guests import check_may_run_parties, check_sign_up_is_open, user_or_guest
from rules.systems import SYSTEMS


@login_not_required
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    user = request.user
    if not isinstance(user, User):
        welcome = {"systems": SYSTEMS.values(), "sign_up": settings.SIGN_UP}
        return render(request, "home/welcome.html", welcome)
    characters = owned_by(user)
    context = {
        "systems": SYSTEMS.values(),
        "characters": [character for character in characters if not character.archived],
        "archived": [character for character in characters if character.archived],
        "parties": access.parties(user).order_by("name", "pk"),
        "may_run_parties": may_run_parties(user),
        "bestiaries": systems_run_by(user),
        "claimed": claimed_from(user),
        "offers": offers_to(user),
    }
    return render(request, "home/home.html", context)


@login_not_required
@require_POST
def example(request: HttpRequest) -> HttpResponse:
    form = SystemChoiceForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    if isinstance(request.user, User):
        check_may_run_parties(request.user)
    else:
        check_sign_up_is_open()
    with user_or_guest(request, str(GUEST)) as user:
        party = make_example(user, user, SYSTEMS[form.cleaned_data["system"]])
    messages.info(
        request, _("You are the GM. Tap Fight… to start a fight, or a name to open a sheet.")
    )
    return redirect(party)
