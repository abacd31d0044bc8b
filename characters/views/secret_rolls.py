"""The GM rolls one skill for several characters, and no player is told."""

from django.contrib import messages
from django.http import HttpResponse
from django.utils.translation import gettext as _

from characters import access
from characters.forms.rolls import SecretRollForm
from characters.models.character import prefetch_skills
from characters.services import rolls
from characters.services.batches import Scene
from characters.web.outcome import saved
from characters.web.prompts import Prompt, ask
from characters.web.requests import Request, form_view, posted, refusals_as_errors
from rules.wording import say


@form_view
def secret_roll(request: Request, pk: int) -> HttpResponse:
    party = access.own_party(request.user, pk)
    present = Scene.of(party).present
    prefetch_skills(present)
    form = SecretRollForm(posted(request), present)
    if form.is_valid():
        with refusals_as_errors(form):
            typed = form.cleaned_data
            party = rolls.roll_in_secret(
                request.user, pk, typed["skill"], typed["characters"], typed["modifier"] or 0
            )
            assert party.latest
            messages.info(request, " · ".join(map(say, party.latest.effect.results)))
            return saved(request, party)
    has_skills = any(each.skill_details for each in present)
    prompt = Prompt(
        title=_("Roll in secret"),
        form=form,
        help=_("Only your log shows it, and it costs no action.")
        if has_skills
        else _("No one has a skill yet. Add some on their sheets."),
        submit=_("Roll"),
        back=party.get_absolute_url(),
        may_be_dialog=True,
    )
    return ask(request, prompt)
