"""Logs as the export file holds them. A `row` is an entry's columns, from `values()`."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.db.models import F, QuerySet

from characters.models import Batch, Character, Party
from characters.services.anonymity import HANDED_OVER
from characters.transfer.file_format import Json, given
from characters.transfer.numbering import Numbering, PartyNumbering

POINTERS = ("undo_target", "undoes", "strikes", "redoes", "place")
ROWS_AT_ONCE = 100


class PartyLog:
    """What a party's file adds to each entry: its place in the party's log, and who wrote it."""

    def __init__(self, party: Party, batches: QuerySet[Batch], numbers: PartyNumbering) -> None:
        self.party, self.numbers = party, numbers
        self._batch_places = dict(batches.values_list("pk", "sequence").iterator())
        hand_overs = batches.filter(effect_json__title__code=HANDED_OVER)
        self._earlier_gms = set(hand_overs.exclude(author=None).values_list("author", flat=True))
        lines = party.entries.order_by("party_version", "pk").values_list("party_version", "pk")
        self._order = {
            pk: order
            for _version, moment in groupby(lines.iterator(), itemgetter(0))
            for order, (_version, pk) in enumerate(moment)
            if order
        }

    def place_of(self, row: Any) -> Json:
        if row["party_id"] != self.party.pk:
            return {}
        return given(
            moment=row["party_version"],
            order=self._order.get(row["id"]),
            batch=self._batch_places.get(row["batch_id"]),
        )

    def is_by_gm(self, row: Any, character: Character) -> bool:
        """An earlier GM's steps on their own character count as its player's."""
        author = row["author_id"]
        if row["batch_id"] or author == self.party.gm_id:
            return True
        return author in self._earlier_gms and author != character.owner_id


def of_character(
    character: Character, party_log: PartyLog | None, numbers: Numbering
) -> Iterator[Json]:
    last = character.latest.sequence if character.latest else 0
    rows: Any = character.entries.filter(sequence__lte=last).order_by("sequence").values()
    for row in rows.iterator(ROWS_AT_ONCE):
        by_gm = party_log.is_by_gm(row, character) if party_log else _is_by_other(row, character)
        for_playing_on = given(
            format=row["format"],
            step=numbers.step(row["step_json"]),
            edit=numbers.edit(row["edit_json"]),
            # Alone, a gift is only this character's own edit.
            exchange=party_log and party_log.numbers.exchange(row["exchange_json"]),
            replay=row["replay_json"],
            state=row["state_json"],
            was_dropped=row["was_dropped"],
            holds=numbers.holds(row["holds_json"]),
            late=row["late"] or None,
            by_gm=by_gm or None,
            **{name: row[name] for name in POINTERS},
        )
        yield _line(row, party_log) | for_playing_on


def of_former_members(party_log: PartyLog, members: Sequence[Character]) -> Iterator[Json]:
    """Only their names, and what the party's log shows. The rest is not the party's."""
    entries = party_log.party.entries.exclude(character__in=members)
    rows = entries.order_by("character", "sequence").values().annotate(name=F("character__name"))
    by_member = groupby(rows.iterator(ROWS_AT_ONCE), itemgetter("character_id", "name"))
    for (_pk, name), own in by_member:
        yield {"name": name, "log": _of_former_member(own, party_log)}


def _of_former_member(rows: Iterator[Any], party_log: PartyLog) -> Iterator[Json]:
    places: dict[int, int] = {}
    for place, row in enumerate(rows, start=1):
        places[row["sequence"]] = place
        pointers = given(undoes=places.get(row["undoes"]), strikes=places.get(row["strikes"]))
        yield _line(row, party_log) | pointers


def _line(row: Any, party_log: PartyLog | None) -> Json:
    line = given(
        kind=row["kind"],
        time=row["created"].isoformat(),
        author=row["author_name"],
        effect=row["effect_json"],
        round=row["fight_round"],
        total=row["total"],
        penalty=row["penalty"],
    )
    return line | party_log.place_of(row) if party_log else line


def _is_by_other(row: Any, character: Character) -> bool:
    """Whether anyone but its player wrote it. Only a GM can have."""
    owner = character.owner
    if row["batch_id"] or owner is None:
        return bool(row["batch_id"])
    if row["author_id"] is None:  # as in everything that the first release imported
        return bool(row["author_name"] != owner.display_name)
    return bool(row["author_id"] != owner.pk)
