"""Bringing in a whole list of gear."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext as _

from characters import access
from characters.forms.gear_list import DraftList, GearListForm
from characters.pages.gear_list import GearListPreview
from characters.services import gear
from characters.web.outcome import way_back
from characters.web.paste_limits import reads_pasted_text
from characters.web.prompts import Prompt, ask
from characters.web.requests import Request, form_view, posted


@form_view
@reads_pasted_text
def gear_list(request: Request, pk: int) -> HttpResponse:
    character = access.character(request.user, pk)
    # With no `?on=`, the public address to go back to is the sheet's own.
    sheet_url = f"{character.get_absolute_url()}#gear"
    back = way_back(request, character) if "on" in request.GET else sheet_url
    draft = DraftList.posted(request.POST)
    if draft is None:
        form = GearListForm(posted(request), request.FILES if request.method == "POST" else None)
        if not form.is_valid():
            return _ask_for_list(request, form, back)
        draft = DraftList.of(form.source)
    if "edit" in request.POST and draft.source:
        return _ask_for_list(request, GearListForm(initial={"text": draft.source.text}), back)
    if "confirm" in request.POST and draft.can_be_imported and _add(request, pk, draft):
        return redirect(back)
    template = "gear_list/update.html" if request.htmx else "gear_list/page.html"
    response = render(request, template, {"page": GearListPreview(character, draft), "back": back})
    # Back cannot fetch the answer to a POST again, so the browser may keep this one. Its script
    # then renews the key and the load.
    patch_cache_control(response, private=True, no_cache=True)
    return response


def _ask_for_list(request: Request, form: GearListForm, back: str) -> HttpResponse:
    return ask(request, Prompt(title=_("Import gear"), form=form, submit=_("Preview"), back=back))


def _add(request: Request, pk: int, draft: DraftList) -> bool:
    return gear.add_list(
        request.user,
        pk,
        draft.rows,
        replacing=draft.replacing,
        replacing_unlisted=bool(draft.replacing_unlisted),
    )
