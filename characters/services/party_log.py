"""A party's log: its batches and its characters' entries, in one order."""

from dataclasses import dataclass, field
from typing import Any

from django.db.models import QuerySet

from characters.models import Batch, Entry, Party
from characters.models.prepared import Prepared


@dataclass
class Moment:
    """What one request did: a batch with its entries, or entries on their own."""

    version: int
    batch: Batch | None = None
    entries: list[Entry] = field(default_factory=list)

    @property
    def marks(self) -> list[object]:
        """What it holds, and all about that which can change."""
        batch: Any = self.batch
        entries: list[Any] = self.entries
        lines = [(each.pk, each.created, each.undone, each.character_name) for each in entries]
        return [self.version, batch and (batch.pk, batch.created, batch.undone), lines]

    @property
    def changes(self) -> list[Entry]:
        """The entries that are worth a GM's glance, those whose penalty moved first."""
        if self.batch is None:
            return self.entries
        changed = [entry for entry in self.entries if entry.effect.total or entry.effect.penalty]
        return sorted(changed, key=lambda entry: not entry.effect.penalty)


def read(party: Party, length: int, *, before: int | None = None, lines: int = 0) -> list[Moment]:
    """Newest first, in three queries. It ends early with the moment that fills `lines` entries."""
    end = min(before or party.version, party.version)
    newest = [each for (each,) in _versions(party.pk, end, count=lines or length, once=not lines)]
    oldest = newest[-1] if lines and len(newest) == lines else 0
    batches = _batches(party.pk, oldest, end, count=length)
    known = {*newest, *(batch.party_version for batch in batches)}
    moments = {version: Moment(version) for version in sorted(known, reverse=True)[:length]}
    for batch in batches:
        if batch.party_version in moments:
            moments[batch.party_version].batch = batch
    for entry in _entries(party.pk, min(moments, default=0), end):
        moments[entry.party_version or 0].entries.append(entry)
    return list(moments.values())


@Prepared
def _versions(party: int, end: int, *, count: int, once: bool) -> QuerySet[Entry, Any]:
    entries = Entry.objects.filter(party=party, party_version__lt=end).order_by("-party_version")
    return (entries.distinct() if once else entries).values_list("party_version")[:count]


@Prepared
def _batches(party: int, start: int, end: int, *, count: int) -> QuerySet[Batch]:
    batches = Batch.objects.filter(party=party, party_version__gte=start, party_version__lt=end)
    return batches.with_undone().defer("table_json").order_by("-party_version")[:count]


@Prepared
def _entries(party: int, start: int, end: int) -> QuerySet[Entry]:
    entries = Entry.objects.filter(party=party, party_version__gte=start, party_version__lt=end)
    entries = entries.with_undone().with_names().defer("state_json", "step_json")
    return entries.order_by("party_version", "pk")
