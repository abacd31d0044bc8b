"""The GM fills the loot pile, and shares it out."""

from functools import partial

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from characters import access
from characters.forms.loot import LootListForm, ShareOutForm
from characters.forms.schema import SchemaForm, as_shown
from characters.pages import loot_preview
from characters.services import loot
from characters.services.batches import Action, Scene
from characters.web.batches import run_batch
from characters.web.edits import is_saving, party_to_edit
from characters.web.outcome import changed, refused, saved
from characters.web.party_gear import board_or_party_gear
from characters.web.paste_limits import reads_pasted_text
from characters.web.prompts import Prompt, ask
from characters.web.requests import Request, form_view, posted, refusals_as_errors
from rules.gear import Gear, Item, ItemDetails
from rules.reasons import Reason, Refused
from rules.wording import say


@form_view
def add(request: Request, pk: int) -> HttpResponse:
    party, form = access.own_party(request.user, pk), SchemaForm(ItemDetails, posted(request))
    if form.is_valid():
        with refusals_as_errors(form):
            typed = Gear([Item("typed", form.parsed.name, form.parsed.load, form.parsed.count)])
            return saved(request, run_batch(request, pk, partial(loot.adding, more=typed)))
    prompt = Prompt(
        title=_("Add to the loot pile"),
        form=form,
        submit=_("Add"),
        back=board_or_party_gear(request, party),
        body="loot/add.html",
        may_be_dialog=True,
    )
    return ask(request, prompt, paste_url=reverse("paste_loot", args=[pk], query=request.GET))


@form_view
@reads_pasted_text
def paste(request: Request, pk: int) -> HttpResponse:
    party, form = access.own_party(request.user, pk), LootListForm(posted(request))
    back = board_or_party_gear(request, party)
    if form.is_valid() and is_saving(request):
        with refusals_as_errors(form):
            run_batch(request, pk, partial(loot.adding, more=form.gear))
            return redirect(back)
    if request.htmx:
        return render(request, "loot/list_preview.html", {"form": form, "party": party})
    prompt = Prompt(
        title=_("Add to the loot pile"),
        form=form,
        submit=_("Add"),
        back=back,
        body="loot/paste.html",
        has_preview=True,
    )
    return ask(request, prompt, form=form, party=party)


@require_POST
def loot_fallen(request: Request, pk: int) -> HttpResponse:
    """`npcs` has their ids, with spaces between."""
    named = " ".join(request.POST.getlist("npcs")).split()

    def decide(scene: Scene) -> Action:
        return loot.looting(scene, [each.pk for each in scene.characters if str(each.pk) in named])

    try:
        return changed(request, run_batch(request, pk, decide))
    except Refused as refusal:
        return refused(request, access.own_party(request.user, pk), say(refusal.reason))


@form_view
def share_out(request: Request, pk: int) -> HttpResponse:
    with party_to_edit(request, pk) as party:
        scene, back = Scene.of(party), board_or_party_gear(request, party)
        make = partial(ShareOutForm, party.pile, loot.company(scene))
        form = make(posted(request))
        if is_saving(request) and form.is_valid():
            with refusals_as_errors(form):
                if form.is_out_of_date:
                    raise Refused(Reason("loot.pile_changed"))
                among = form.cleaned_data["among"]
                run_batch(request, pk, partial(loot.sharing_out, plan=form.plan, among=among))
                return redirect(back)
    foreseen = loot_preview.of_share_out(scene, make(posted(request) or as_shown(form)))
    context = {"foreseen": foreseen, "party": party}
    if request.htmx:
        return render(request, "loot/shares.html", context | {"is_old": form.is_out_of_date})
    prompt = Prompt(
        title=_("Share out the loot"),
        form=form,
        submit=_("Share out") if party.pile.items else "",
        back=back,
        body="loot/share_out.html" if party.pile.items else "loot/nothing_to_share.html",
        has_preview=True,
        wide=True,
    )
    return ask(request, prompt, is_old=False, **context)
