from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from characters import access
from characters.models import Character, Entry, User
from characters.services.strikes import can_strike
from characters.services.undo import next_to_undo
from characters.web.replies import PANEL, ask, is_current, patch
from characters.web.requests import Request
from rules.forecasts import outlook
from rules.house_rules import differences

RECENT_ENTRIES = 8


@require_safe
def sheet(request: Request, pk: int) -> HttpResponse:
    character = access.character(request.user, pk)
    if is_current(request, character.version):
        return HttpResponse(status=204)
    context = sheet_context(request.user, character)
    if request.htmx:
        return patch(request, "sheet/sheet.html", context)
    return render(request, "sheet/page.html", context)


@require_safe
def why(request: Request, pk: int) -> HttpResponse:
    character = access.character(request.user, pk)
    return ask(
        request,
        None,
        title=character.name,
        back=character.get_absolute_url(),
        slot=PANEL,
        body="sheet/why.html",
        system=character.system,
        sheet=character.sheet,
        rules_url=character.rules_url,
    )


def sheet_context(user: User, character: Character) -> dict[str, Any]:
    sheet, latest = character.sheet, character.latest
    last_tap = latest.effect if latest and latest.kind == Entry.Kind.STEP else None
    skills = [(skill.pk, skill.for_rules()) for skill in character.skills.all()]
    # Bounded by `latest`, so that a tap made meanwhile cannot put the log ahead of the figures.
    recent = list(_recent_entries(character.pk, latest.sequence if latest else 0))
    undo = next_to_undo(character)
    return {
        "character": character,
        "system": character.system,
        "sheet": sheet,
        "state": character.adventurer.state,
        "gear": character.adventurer.gear,
        "gauge": sheet.gauge(last_tap),
        "skills": [(pk, skill, sheet.skill(skill)) for pk, skill in skills],
        "entries": recent,
        "dated": False,
        "strikable": [entry for entry in recent if can_strike(character, entry)],
        "forecasts": outlook(character.adventurer),
        "own_rules": character.house_rules_json
        and differences(character.system.house_rules(), character.house_rules),
        "rules_url": character.rules_url,
        "undo": undo,
        "undo_refusal": undo and access.undo_refusal(user, character, undo),
        "may_delete": access.may_delete(user, character),
    }


def _recent_entries(character: int, newest: int) -> QuerySet[Entry]:
    entries = Entry.objects.filter(character=character, sequence__lte=newest)
    return entries.with_undone().with_struck().order_by("-sequence")[:RECENT_ENTRIES]
