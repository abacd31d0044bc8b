"""A party's page: the board for its GM, and the roster for its players."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from characters import access
from characters.models import Character, Claim, Party
from characters.services import gm_undo, party_log
from characters.services.batches import Scene
from characters.web.replies import is_current, patch
from characters.web.requests import Request

RECENT_MOMENTS, RECENT_ENTRIES = 12, 24


@require_safe
def party(request: Request, pk: int) -> HttpResponse:
    party = access.party(request.user, pk)
    if not access.is_gm(request.user, party):
        return _roster(request, party)
    if is_current(request, party.version):
        return HttpResponse(status=204)
    return _show(request, "board/board.html", board_context(Scene.of(party)))


@require_safe
def roster(request: Request, pk: int) -> HttpResponse:
    """The GM can open this too, for a screen that the whole table sees."""
    return _roster(request, access.party(request.user, pk))


def board_context(scene: Scene) -> dict[str, Any]:
    party = scene.party
    characters = [character for character in scene.characters if not character.archived]
    players = [character for character in characters if not character.npc]
    changes = [character.sheet.round_change for character in characters if character.fight]
    fight, undo = party.table.fight, gm_undo.next_to_undo(party)
    minutes, seconds = divmod(
        (fight.round - 1) * party.system.fights.round_seconds if fight else 0, 60
    )
    return {
        "party": party,
        "system": party.system,
        "on": "board",
        "players": players,
        "npcs": [character for character in characters if character.npc],
        "worst": _worst_off(players),
        "road_km": max((each.adventurer.state.day.road_km for each in players), default=0),
        "fight": fight,
        "clock": f"{minutes}:{seconds:02}",
        "tiring": sum(change > 0 for change in changes),
        "recovering": sum(change < 0 for change in changes),
        "undo": undo,
        "undo_name": undo and gm_undo.name_of(undo),
        "claims": list(_claims(party.pk)),
        "moments": party_log.read(party, RECENT_MOMENTS, lines=RECENT_ENTRIES),
    }


def _claims(party: int) -> QuerySet[Claim]:
    return Claim.objects.filter(character__party=party).select_related("user", "character")


def _worst_off(characters: list[Character]) -> list[Character]:
    present = [each for each in characters if each.is_present]
    tired = [each for each in present if each.sheet.penalty] if len(present) > 1 else []
    worst = max((character.sheet.strain for character in tired), default=None)
    return [character for character in tired if character.sheet.strain == worst]


def _roster(request: Request, party: Party) -> HttpResponse:
    if is_current(request, party.roster_version):
        return HttpResponse(status=204)
    characters = sorted(access.seen_by_players(party), key=lambda character: character.npc)
    fight = next(filter(None, (character.fight for character in characters)), None)
    context = {"party": party, "characters": characters, "fight": fight}
    return _show(request, "board/roster.html", context)


def _show(request: Request, screen: str, context: dict[str, Any]) -> HttpResponse:
    if request.htmx:
        return patch(request, screen, context)
    return render(request, "board/page.html", context | {"screen": screen})
