"""Checking every stored log. It takes no lock, so people can go on playing."""

from collections.abc import Iterator

from django.db import DEFAULT_DB_ALIAS
from django.db.models import Count

from characters.models import Character, Entry, Party
from characters.models.batch import ChangeOfHabits, Comings
from characters.models.edit import Edit
from characters.models.entry import parse_holds, parse_terms
from characters.models.exchange import parse_exchange
from characters.models.table import Table
from characters.services.integrity import UNREADABLE, Chain, Link, batch_follows
from rules.effect import Effect
from rules.reasons import Reason, Refused
from rules.wording import say

ROWS_AT_ONCE = 100


def faults(alias: str = DEFAULT_DB_ALIAS) -> Iterator[str]:
    """A line for each log that is broken. What a caretaker holds is unfinished, and is left out."""
    # Counted in the same statement as `latest` is read, so that no tap falls in between.
    characters = Character.objects.finished().using(alias).annotate(length=Count("entries"))
    for character in characters.select_related("latest").order_by("pk").iterator(ROWS_AT_ONCE):
        if fault := _of_character(character, character.length):
            yield f"Character {character.pk} ({character}), entry {fault[0]}: {say(fault[1])}"
    parties = Party.objects.finished().using(alias).annotate(length=Count("batches"))
    for party in parties.select_related("latest").order_by("pk").iterator(ROWS_AT_ONCE):
        if fault := _of_party(party, party.length):
            yield f"Party {party.pk} ({party}), batch {fault[0]}: {say(fault[1])}"


def _of_character(character: Character, length: int) -> tuple[int, Reason] | None:
    last = character.latest.sequence if character.latest else 0
    chain = Chain()
    for entry in (
        character.entries.filter(sequence__lte=last).order_by("sequence").iterator(ROWS_AT_ONCE)
    ):
        try:
            link = _link(character, entry)
        except (Refused, *UNREADABLE):
            return entry.sequence, Reason("input.malformed")
        if fault := chain.add(link):
            return entry.sequence, fault
    return _check_latest(last, length)


def _link(character: Character, entry: Entry) -> Link:
    if entry.kind == Entry.Kind.STEP or entry.step_json:
        character.system.read_step(entry.step_json or {})
    Edit.parse(entry.edit_json or {})
    parse_exchange(entry.exchange_json or {})
    parse_terms(entry.replay_json or {})
    parse_holds(entry.holds_json or {})
    state = character.system.read_state(entry.state_json)
    return Link.of(entry, entry.sequence, entry.effect, state)


def _of_party(party: Party, length: int) -> tuple[int, Reason] | None:
    last = party.latest.sequence if party.latest else 0
    batches = party.batches.filter(sequence__lte=last).order_by("sequence")
    undone = set[int | None]()
    for sequence, batch in enumerate(batches.iterator(ROWS_AT_ONCE), start=1):
        if batch.sequence != sequence:
            return batch.sequence, Reason("verify.gap")
        try:
            Effect.parse(batch.effect_json)
            Table.parse(batch.table_json)
            if batch.comings_json is not None:
                Comings.parse(batch.comings_json)
            parse_exchange(batch.exchange_json or {})
            if batch.habits_json is not None:
                ChangeOfHabits.parse(batch.habits_json)
        except UNREADABLE:
            return sequence, Reason("input.malformed")
        if not batch_follows(sequence, batch.undo_target, batch.undoes, undone):
            return sequence, Reason("verify.pointer")
        undone.add(batch.undoes)
    return _check_latest(last, length)


def _check_latest(last: int, length: int) -> tuple[int, Reason] | None:
    return None if last == length else (last, Reason("verify.not_newest"))
