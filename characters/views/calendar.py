"""The GM sets the day's number, and names where the party is."""

from functools import partial

from django.http import HttpResponse
from django.utils.translation import gettext as _

from characters.forms.calendar import DayForm
from characters.forms.edits import edit_form
from characters.services import calendar
from characters.web.batches import run_batch
from characters.web.edits import party_to_edit
from characters.web.outcome import saved
from characters.web.prompts import Prompt, ask
from characters.web.requests import Request, form_view, posted


@form_view
def set_day(request: Request, pk: int) -> HttpResponse:
    with party_to_edit(request, pk) as party:
        present = {"day": party.table.day, "location": party.table.location}
        form = edit_form(partial(DayForm, initial=present), posted(request))
        if form.is_valid():
            wanted = {name: form.cleaned_data[name] for name in present}
            if wanted == present:
                return saved(request, party)
            return saved(request, run_batch(request, pk, partial(calendar.set_day, **wanted)))
    prompt = Prompt(
        title=_("The day and the place"),
        help=_("This ends no day, and changes no one's fatigue."),
        form=form,
        submit=_("Save"),
        back=party.get_absolute_url(),
        may_be_dialog=True,
    )
    return ask(request, prompt)
