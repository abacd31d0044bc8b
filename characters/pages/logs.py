"""A page of a party's whole log, or an earlier page of a character's."""

from dataclasses import dataclass
from typing import Any

from django.urls import reverse

from characters import workload
from characters.models import Character, Party
from characters.pages import log_lines
from characters.pages.history import History, histories
from characters.pages.log_lines import LogLine
from characters.services import evenings, party_log

LINES, MOMENTS = 50, 25  # on a page of a character's log, and of a party's
MOST_PARTY_LINES = 1000  # a page ends at the moment that brings it to so many
MOST_CHARTED = 12


@dataclass(frozen=True, kw_only=True)
class LogPage:
    subject: Character | Party
    rules_url: str
    cancel_url: str = ""  # a party's log has no Cancel entry
    lines: list[LogLine]
    histories: list[History]
    is_newest: bool
    earlier: int | None  # the `before` of the next page


def of_character(character: Character, before: int | None) -> LogPage:
    length = character.latest.sequence if character.latest else 0
    oldest_shown = min(before or length + 1, length + 1) - LINES
    return LogPage(
        subject=character,
        rules_url=character.rules_url,
        cancel_url=reverse("strike", args=[character.pk], query={"on": "log"}),
        lines=log_lines.of_character(character, LINES, before=before, dated=True),
        histories=[] if before else histories([character], character.entries.all(), "sequence"),
        is_newest=before is None,
        earlier=oldest_shown if oldest_shown > 1 else None,
    )


def of_party(
    party: Party, before: int | None, *, moments: int = MOMENTS, charted: bool = True
) -> LogPage:
    found = party_log.read(party, moments + 1, before=before, lines=MOST_PARTY_LINES)
    shown = found[:moments]
    lines = sum(len(moment.entries) for moment in shown)
    workload.expect(lines)
    is_cut = lines >= MOST_PARTY_LINES and evenings.any_before(party, shown[-1].version)
    return LogPage(
        subject=party,
        rules_url=reverse("party_rules", args=[party.pk]),
        lines=[line for moment in shown for line in log_lines.of_moment(moment, party.system)],
        histories=_histories(party) if charted and before is None else [],
        is_newest=before is None,
        earlier=shown[-1].version if is_cut or len(found) > moments else None,
    )


def _histories(party: Party) -> list[History]:
    players = party.characters.filter(npc=False, archived=False).order_by("pk")[:MOST_CHARTED]
    endings: Any = party.batches.filter(effect_json__title__code="fight.ended")
    ended = endings.with_undone().filter(undone=False).values_list("party_version", flat=True)
    return histories(list(players), party.entries.all(), "party_version", ended)
