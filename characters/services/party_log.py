"""A party's log: its batches and its characters' entries, in one order."""

from dataclasses import dataclass, field

from characters.models import Batch, Entry, Party


@dataclass
class Moment:
    """What one request did: a batch with its entries, or entries on their own."""

    version: int
    batch: Batch | None = None
    entries: list[Entry] = field(default_factory=list)

    @property
    def changes(self) -> list[Entry]:
        """The entries that are worth a GM's glance, those whose penalty moved first."""
        if self.batch is None:
            return self.entries
        changed = [entry for entry in self.entries if entry.effect.total or entry.effect.penalty]
        return sorted(changed, key=lambda entry: not entry.effect.penalty)


def read(party: Party, length: int, *, before: int | None = None) -> list[Moment]:
    """Newest first, in three queries."""
    window = {"party_version__lt": min(before or party.version, party.version)}
    batches = list(party.batches.filter(**window).with_undone().order_by("-party_version")[:length])
    entries = party.entries.filter(**window)
    versions = entries.order_by("-party_version").values_list("party_version", flat=True).distinct()
    known = {version or 0 for version in versions[:length]} | {b.party_version for b in batches}
    moments = {version: Moment(version) for version in sorted(known, reverse=True)[:length]}
    for batch in batches:
        if batch.party_version in moments:
            moments[batch.party_version].batch = batch
    entries = entries.filter(party_version__gte=min(moments, default=0))
    for entry in (
        entries.with_undone()
        .with_names()
        .defer("state_json", "step_json")
        .order_by("party_version", "pk")
    ):
        moments[entry.party_version or 0].entries.append(entry)
    return list(moments.values())
