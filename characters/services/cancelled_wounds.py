"""How far the hit points that old entries state are from those that the log now gives."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection
from itertools import accumulate
from typing import Any

from django.db.models import OuterRef, Subquery

from characters.models import Entry
from rules.effect import Effect

DAMAGE_BY_TITLE = {"step.hurt": 1, "step.heal": -1}  # for each point


class CancelledWounds:
    """For some characters, from a version of their party on. It makes one query, or none."""

    def __init__(self, party_pk: int, pks: Collection[int], since: int) -> None:
        # A cancelled wound is counted by the entries between it and its cancellation.
        changes = defaultdict[int, list[tuple[int, int]]](list)
        for pk, wound, cancellation, effect in _cancellations(party_pk, pks, since):
            title = Effect.parse(effect).title
            if isinstance(points := title.values.get("points"), int):
                damage = DAMAGE_BY_TITLE.get(title.code, 0) * points
                changes[pk] += [(wound, damage), (cancellation, -damage)]
        self._sequences, self._sums = {}, {}
        for pk in changes:
            self._sequences[pk], amounts = zip(*sorted(changes[pk]), strict=True)
            self._sums[pk] = list(accumulate(amounts, initial=0))

    def damage_in(self, pk: int, sequence: int) -> int:
        """What that entry counted and no longer stands. Cancelled healing makes it less."""
        if pk not in self._sums:
            return 0
        return self._sums[pk][bisect_right(self._sequences[pk], sequence)]


def _cancellations(party_pk: int, pks: Collection[int], since: int) -> Any:
    struck = Entry.objects.filter(character=OuterRef("character"), sequence=OuterRef("strikes"))
    return (
        Entry.objects.standing()
        .filter(character__in=pks, strikes__isnull=False, kind=Entry.Kind.CANCEL)
        .filter(party=party_pk, party_version__gte=since)
        .annotate(struck_effect=Subquery(struck.values("effect_json")))
        .exclude(struck_effect__isnull=True)
        .values_list("character", "strikes", "sequence", "struck_effect")
    )
