"""Entries that have been worked out and are yet to be saved. The caller holds the locks.

A party-wide action writes nothing until all of it is known, so that a large one can take the locks
late, and writes with a few statements however many it concerns.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from characters.models import Batch, Character, Entry, Item
from rules.gear import Gear


class Drafts:
    def __init__(self, batch: Batch | None = None) -> None:
        """`batch` is saved first, if it has not been."""
        self._batch = batch
        self._entries: list[Entry] = []
        self._unsaved: dict[Character, list[Entry]] = defaultdict(list)
        self._read: dict[Character, list[Entry]] = defaultdict(list)  # the end of each saved log
        self._holds: dict[str, tuple[bool, bool]] = {}  # `dropped` and `taken_off`, by item key

    def add(self, entry: Entry) -> None:
        self._entries.append(entry)
        self._unsaved[entry.character].append(entry)

    def move(self, before: Gear, after: Gear) -> None:
        """Have the stored items dropped and picked up, until they are held as in `after`."""
        for item in () if after is before else after.items.values():
            if item.hold != before.items[item.key].hold:
                self._holds[item.key] = item.dropped, item.taken_off

    @property
    def items_moved(self) -> int:
        return len(self._holds)

    def undone_by(self, character: Character) -> list[int]:
        """The sequence numbers that the character's unsaved entries take back."""
        return [entry.undoes for entry in self._unsaved[character] if entry.undoes]

    def log_since(self, character: Character, first: int) -> list[Entry]:
        """Saved or not, from this sequence number on. No entry is read twice."""
        read, unsaved = self._read[character], self._unsaved[character]
        known = read or unsaved
        end = known[0].sequence - 1 if known else character.latest and character.latest.sequence
        if end and first <= end:
            read[:0] = character.entries.filter(sequence__range=(first, end)).order_by("sequence")
        return [entry for entry in (*read, *unsaved) if entry.sequence >= first]

    def save(self) -> None:
        if self._batch and self._batch.pk is None:
            self._batch.save()
            self._batch.party.latest = self._batch  # sets `latest_id`, now that there is an id
        moved = defaultdict(list)
        for key, hold in self._holds.items():
            moved[hold].append(key)
        for (dropped, taken_off), keys in moved.items():
            Item.objects.filter(pk__in=keys).update(dropped=dropped, taken_off=taken_off)
        Entry.objects.bulk_create(self._entries)
        for entry in self._entries:
            entry.character.latest = entry  # sets `latest_id`, now that there is an id
        for kept in (self._entries, self._unsaved, self._read, self._holds):
            kept.clear()


@contextmanager
def drafting(callers: Drafts | None = None) -> Iterator[Drafts]:
    """The caller's drafts, which it saves itself, or else new ones, which are saved on exit."""
    drafts = callers or Drafts()
    yield drafts
    if callers is None:
        drafts.save()
