"""Bringing an open sheet or board up to date, with only the parts that have changed."""

from collections.abc import Mapping

from django.http import HttpResponse

from characters.models import Character, Entry
from characters.pages import sheet
from characters.pages.board import BoardPage
from characters.services.batches import Scene
from characters.web.notices import with_missed
from characters.web.requests import Request
from characters.web.updates import no_change, shown_by, update


def sheet_update(
    request: Request, character: Character, pane: str, context: Mapping[str, object]
) -> HttpResponse:
    shown, is_poll = shown_by(request, sheet.screen_of(character)), request.method != "POST"
    # A poll goes to the address in the browser's bar. A post leaves the log as long as it is.
    if is_poll or shown is None:
        whole_log = is_poll and pane == "log"
    else:
        whole_log = shown.stamps.get("log", "").endswith(sheet.WHOLE_LOG)
    page = sheet.SheetPage(request.user, character, pane, whole_log=whole_log)
    parts = page.parts_to_send(shown)
    if is_poll and shown and shown.version == character.version and not parts:
        return no_change()
    context = {"page": page, "parts": parts, **context}
    reply = update(request, page.screen, "sheet/update.html", context)
    if shown and shown.version == character.version - 1 and _has_just_stepped(character):
        return reply  # a step is all that the page has missed, and that brings no notice
    return with_missed(request, page.screen, reply)


def board_update(request: Request, scene: Scene) -> HttpResponse:
    page = BoardPage(request.user, scene)
    changes = page.changes_since(shown_by(request, page.screen))
    return update(request, page.screen, "board/update.html", {"page": page, "changes": changes})


def _has_just_stepped(character: Character) -> bool:
    """Whether the party's newest change is a step of this character's."""
    entry, party = character.latest, character.party
    is_newest = entry and party and entry.party_version == party.version - 1
    return bool(entry and is_newest and entry.kind == Entry.Kind.STEP)
