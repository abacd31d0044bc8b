"""A GM's bestiary, of which there is one for each game system."""

from dataclasses import replace

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from characters import access
from characters.forms.figures import BeastForm
from characters.pages.bestiary import lines_of
from characters.services import beast_edits, bestiary
from characters.services.characters import Draft
from characters.transfer import export
from characters.web import pasting
from characters.web.downloads import JSON, download
from characters.web.outcome import refused, saved
from characters.web.prompts import Prompt, ask
from characters.web.requests import Request, form_view, posted, refusals_as_errors
from rules.reasons import Refused
from rules.system import AnySystem
from rules.systems import SYSTEMS
from rules.wording import say


@require_safe
def entries(request: Request, system: str) -> HttpResponse:
    context = {
        "system": _system(system),
        "systems": SYSTEMS.values(),
        "beasts": lines_of(request.user, _system(system)),
        "parties": request.user.parties.filter(system_key=system).order_by("name", "pk"),
    }
    return render(request, "bestiary/page.html", context)


@require_safe
def as_json(request: Request, system: str) -> HttpResponse:
    content = export.of_bestiary(request.user, _system(system))
    return download(content, JSON, f"bestiary-{system}.json")


@form_view
def paste(request: Request, system: str) -> HttpResponse:
    def save(draft: Draft) -> HttpResponse:
        _say_saved(request, bestiary.add(request.user, draft).name)
        return redirect("bestiary", system)

    back = reverse("bestiary", args=[system])
    return pasting.stat_block(request, _system(system), save, submit=_("Save"), back=back)


@require_POST
def save_npc(request: Request, pk: int) -> HttpResponse:
    npc = access.character(request.user, pk)
    try:
        _say_saved(request, bestiary.add_npc(request.user, pk).name)
    except Refused as refusal:
        return refused(request, npc, say(refusal.reason))
    return saved(request, npc)


@form_view
def edit(request: Request, beast_pk: int) -> HttpResponse:
    beast = get_object_or_404(request.user.beasts, pk=beast_pk)
    stored = bestiary.draft_of(beast)
    form = BeastForm(posted(request), beast, stored.all_gear, stored.skills, digest=beast.digest)
    if pasting.is_confirmed(request) and form.is_valid():
        with refusals_as_errors(form):
            typed = form.cleaned_data
            draft = replace(pasting.draft_from(form, typed["text"]), notes=typed["notes"])
            beast_edits.correct(request.user, beast_pk, draft, seen=typed["seen"])
            return redirect("bestiary", beast.system_key)
    pasting.focus_first_fault(form.all_forms)
    prompt = Prompt(
        title=_("Edit %(name)s") % {"name": beast.name},
        form=form,
        help=_("NPCs that have been made from it stay as they are."),
        submit=_("Save"),
        back=reverse("bestiary", args=[beast.system_key]),
    )
    return pasting.show(request, "bestiary/edit.html", prompt)


@form_view
def delete(request: Request, beast_pk: int) -> HttpResponse:
    beast = get_object_or_404(request.user.beasts, pk=beast_pk)
    back = reverse("bestiary", args=[beast.system_key])
    if request.method == "POST":
        bestiary.delete(request.user, beast_pk)
        messages.info(request, _("%(name)s has been deleted.") % {"name": beast.name})
        return redirect(back)
    prompt = Prompt(
        title=_("Delete %(name)s?") % {"name": beast.name},
        help=_("NPCs that have been made from it stay as they are."),
        submit=_("Delete for good"),
        danger=True,
        back=back,
    )
    return ask(request, prompt)


def _system(key: str) -> AnySystem:
    if key not in SYSTEMS:
        raise Http404
    return SYSTEMS[key]


def _say_saved(request: Request, name: str) -> None:
    messages.info(request, _("%(name)s is in your bestiary.") % {"name": name})
