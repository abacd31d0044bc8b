"""A party's log: its batches and its characters' entries, in one order."""

from dataclasses import dataclass, field
from typing import Any

from characters.models import Batch, Entry, Party

UNSHOWN = ("state_json", "step_json", "edit_json", "exchange_json", "replay_json")


@dataclass
class Moment:
    """What one request did: a batch with its entries, or entries on their own."""

    version: int
    batch: Batch | None = None
    entries: list[Entry] = field(default_factory=list)

    @property
    def changes(self) -> list[Entry]:
        """The entries to show. A batch shows those that changed something, penalties first."""
        if self.batch is None:
            return self.entries
        changed = [entry for entry in self.entries if entry.effect.total or entry.effect.penalty]
        return sorted(changed, key=lambda entry: not entry.effect.penalty)


def read(party: Party, length: int, *, before: int | None = None, lines: int = 0) -> list[Moment]:
    """At most `length` moments, newest first, in three queries.

    With `lines`, it ends at the moment that brings the number of entries up to that. Each batch
    and entry has `undone`, and each entry has `character_name`.
    """
    end = min(before or party.version, party.version)
    entries = Entry.objects.filter(party=party.pk, party_version__lt=end)
    versions = entries.order_by("-party_version").values_list("party_version", flat=True)
    newest = list(versions[:lines] if lines else versions.distinct()[:length])
    oldest = newest[-1] if lines and len(newest) == lines else 0
    batches = Batch.objects.filter(party=party.pk, party_version__range=(oldest, end - 1))
    is_first_page = end == party.version
    if not is_first_page:
        entries, batches = entries.with_undone(), batches.with_undone()

    by_version = {
        batch.party_version: batch
        for batch in batches.defer("table_json").order_by("-party_version")[:length]
    }
    shown = sorted({*(version or 0 for version in newest), *by_version}, reverse=True)[:length]
    moments = {version: Moment(version, by_version.get(version)) for version in shown}
    entries = entries.filter(party_version__gte=min(shown, default=0)).with_names()
    for entry in entries.defer(*UNSHOWN).order_by("party_version", "pk"):
        moments[entry.party_version or 0].entries.append(entry)
    if is_first_page:
        _mark_undone(list(moments.values()))
    return list(moments.values())


def _mark_undone(newest: list[Moment]) -> None:
    """`with_undone` without its subqueries: whatever undid one of the newest rows is among them."""
    batches: list[Any] = [moment.batch for moment in newest if moment.batch]
    undone_batches = {batch.undoes for batch in batches}
    for batch in batches:
        batch.undone = batch.sequence in undone_batches
    entries: list[Any] = [entry for moment in newest for entry in moment.entries]
    undone_entries = {(entry.character_id, entry.undoes) for entry in entries}
    for entry in entries:
        entry.undone = (entry.character_id, entry.sequence) in undone_entries
