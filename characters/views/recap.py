"""The recap, and what the GM writes for it: lines in the log, and the party's notes.

With `?on=roster`, the GM too gets only what players may read, as for a screen that all can see.
"""

from functools import partial

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from characters import access
from characters.forms.edits import edit_form
from characters.forms.gm_writing import LineForm, PartyNotesForm
from characters.forms.steps import PageForm
from characters.models import Party
from characters.pages import recap as recap_page
from characters.services import gm_writing
from characters.web.edits import party_to_edit
from characters.web.outcome import saved
from characters.web.prompts import Prompt, ask
from characters.web.requests import Request, form_view, posted


@require_safe
def recap(request: Request, pk: int) -> HttpResponse:
    party, before = access.party(request.user, pk), PageForm(request.GET).position
    for_gm = _is_for_gm(request, party)
    context = {
        "party": party,
        "recap": recap_page.page(party, before, for_gm=for_gm),
        "before": before,
        "on": "" if for_gm else "roster",
    }
    return render(request, "recap/page.html", context)


@require_safe
def opening(request: Request, pk: int) -> HttpResponse:
    """For a board or a roster, which fetches it when play has paused."""
    party = access.party(request.user, pk)
    recap = recap_page.opening(party, for_gm=_is_for_gm(request, party))
    return render(request, "recap/opening.html", {"recap": recap})


@form_view
def add_line(request: Request, pk: int) -> HttpResponse:
    party, form = access.own_party(request.user, pk), LineForm(posted(request))
    if form.is_valid():
        text, shown = form.cleaned_data["text"], form.cleaned_data["for_players"]
        return saved(request, gm_writing.add_line(request.user, pk, text, shown=shown))
    prompt = Prompt(
        title=_("Add a line to the log"),
        form=form,
        submit=_("Add"),
        back=party.get_absolute_url(),
        may_be_dialog=True,
    )
    return ask(request, prompt)


@require_POST
def show_line(request: Request, pk: int, number: int) -> HttpResponse:
    gm_writing.show_line(request.user, pk, number, shown="for_players" in request.POST)
    query = {"before": before} if (before := PageForm(request.GET).position) else None
    return redirect(reverse("recap", args=[pk], query=query, fragment=f"line-{number}"))


@form_view
def notes(request: Request, pk: int) -> HttpResponse:
    with party_to_edit(request, pk) as party:
        initial = {"note": party.note, "gm_note": party.gm_note}
        form = edit_form(partial(PartyNotesForm, initial=initial), posted(request))
        if form.is_valid():
            typed = {name: form.cleaned_data[name] for name in initial}
            return saved(request, gm_writing.write_notes(request.user, pk, **typed))
    prompt = Prompt(
        title=_("Notes"),
        form=form,
        submit=_("Save"),
        back=party.get_absolute_url(),
        may_be_dialog=True,
    )
    return ask(request, prompt)


def _is_for_gm(request: Request, party: Party) -> bool:
    return access.is_gm(request.user, party) and request.GET.get("on") != "roster"
