"""A party's log: its batches and its characters' entries, in one order."""

from dataclasses import dataclass, field
from typing import Any

from characters.models import Batch, Entry, Party

# Built once, since building a subquery costs more than running it.
_BATCHES = Batch.objects.with_undone().defer("table_json").order_by("-party_version")
_VERSIONS = Entry.objects.order_by("-party_version").values_list("party_version", flat=True)
_ENTRIES = (
    Entry.objects.with_undone()
    .with_names()
    .defer("state_json", "step_json")
    .order_by("party_version", "pk")
)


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
    window = {"party": party, "party_version__lt": min(before or party.version, party.version)}
    versions = _VERSIONS.filter(**window)
    newest = [
        version or 0 for version in (versions[:lines] if lines else versions.distinct()[:length])
    ]
    oldest = newest[-1] if lines and len(newest) == lines else 0
    batches = list(_BATCHES.filter(**window, party_version__gte=oldest)[:length])
    known = {*newest, *(batch.party_version for batch in batches)}
    moments = {version: Moment(version) for version in sorted(known, reverse=True)[:length]}
    for batch in batches:
        if batch.party_version in moments:
            moments[batch.party_version].batch = batch
    for entry in _ENTRIES.filter(**window, party_version__gte=min(moments, default=0)):
        moments[entry.party_version or 0].entries.append(entry)
    return list(moments.values())
