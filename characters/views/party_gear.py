"""Party's gear, and the dialogs in which one of its items is taken, given or removed."""

from collections.abc import Callable
from functools import partial

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from characters import access
from characters.forms.loot import HowManyForm
from characters.pages import loot_preview
from characters.pages.party_gear import PartyGearPage
from characters.services import gifts, loot
from characters.services.batches import Action, Scene
from characters.site_names import in_readers_language
from characters.web.batches import run_batch
from characters.web.edits import character_to_edit, is_saving, party_to_edit
from characters.web.outcome import saved
from characters.web.party_gear import page_for, party_gear_update
from characters.web.prompts import Prompt, ask, tell_gone
from characters.web.requests import Request, form_view, posted, refusals_as_errors
from characters.web.updates import is_current, no_change
from rules.holdings import PILE
from rules.reasons import Reason, Refused
from rules.wording import say


@require_safe
def party_gear(request: Request, pk: int) -> HttpResponse:
    party = access.party(request.user, pk)
    page = page_for(request, party)
    if is_current(request, page.screen):
        return no_change()
    if request.htmx:
        return party_gear_update(request, party)
    return render(request, "loot/page.html", {"page": page})


@form_view
def take(request: Request, pk: int, loot_pk: int) -> HttpResponse:
    with character_to_edit(request, pk) as character:
        if character.party is None:
            raise Http404
        page = page_for(request, character.party)
        store = page.store_with(loot_pk)
        if store is None or store.holder == pk:
            return _too_late(request, page)
        packed = store.gear.packed[str(loot_pk)]
        form = HowManyForm(packed.item, posted(request))
        if is_saving(request) and form.is_valid():
            with refusals_as_errors(form):
                taker = gifts.take(request.user, pk, loot_pk, store.holder, form.count)
                if taker.latest and taker.latest != character.latest:
                    messages.info(request, say(taker.latest.effect.title))
                return saved(request, taker)
    burden = loot_preview.of_gift(store, form, character)
    context = {"page": page, "packed": packed, "burden": burden}
    if _is_previewing(request):
        return render(request, "loot/take_preview.html", context)
    return ask(request, _prompt(page, form, "loot/take.html", _("Take")), **context)


@form_view
def give(request: Request, pk: int, loot_pk: int) -> HttpResponse:
    """Its buttons name the receiver with `to`, or else `remove` the item from the pile."""
    with party_to_edit(request, pk) as party:
        page = page_for(request, party)
        store = page.store_with(loot_pk)
        if store is None:
            return _too_late(request, page)
        packed = store.gear.packed[str(loot_pk)]
        form = HowManyForm(packed.item, posted(request))
        if is_saving(request) and form.is_valid():
            with refusals_as_errors(form):
                decide = _pressed(request, store.holder, loot_pk, form.count)
                return saved(request, run_batch(request, pk, decide))
    # A form of its own, so that a refusal of one receiver is not shown beside them all.
    typed = HowManyForm(packed.item, posted(request))
    burdens = loot_preview.of_receivers(page.scene, store, typed)
    context = {"page": page, "packed": packed, "store": store, "burdens": burdens}
    if _is_previewing(request):
        return render(request, "loot/give_preview.html", context)
    return ask(request, _prompt(page, form, "loot/give.html", _("Give")), **context)


def _pressed(
    request: Request, source: int, item_pk: int, count: int | None
) -> Callable[[Scene], Action]:
    if "remove" in request.POST and source == PILE:
        return partial(loot.removing, item_pk=item_pk, count=count)
    to = request.POST.get("to", "")
    if not to.isdecimal() or len(to) > 18:
        raise Refused(Reason("loot.no_receiver"))
    return partial(loot.giving, source=source, item_pk=item_pk, count=count, to=int(to))


def _is_previewing(request: Request) -> bool:
    return bool(request.htmx) and "preview" in request.POST


def _prompt(page: PartyGearPage, form: HowManyForm, body: str, submit: str) -> Prompt:
    return Prompt(
        title=in_readers_language(form.item.name),
        form=form,
        submit=submit,
        back=page.url,
        body=body,
        has_preview=form.item.count > 1,
        may_be_dialog=True,
    )


def _too_late(request: Request, page: PartyGearPage) -> HttpResponse:
    """Also for an item that the user may not see, so that no id gives anything away."""
    prompt = Prompt(title=_("Too late"), back=page.url, body="loot/gone.html", may_be_dialog=True)
    return tell_gone(request, prompt)
