from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.db import models
from django.utils import timezone
from django.utils.functional import cached_property
from pydantic import TypeAdapter

from characters.models.exchange import parse_exchange
from characters.models.fields import FORMAT
from characters.models.party import Party
from characters.models.user import User
from rules.effect import Effect
from rules.holdings import Exchange
from rules.schema import MAX_NAME


@dataclass(frozen=True)
class Comings:
    """The NPCs that a batch puts on the board, or takes off it."""

    npcs: tuple[int, ...]
    away: bool = False

    def reversed(self) -> "Comings":
        return Comings(self.npcs, not self.away)

    def renumbered(self, characters: Mapping[int, int]) -> "Comings":
        """For export and import. Unmapped ids are left out."""
        return Comings(tuple(characters[pk] for pk in self.npcs if pk in characters), self.away)

    @staticmethod
    def parse(data: object) -> "Comings":
        return _COMINGS.validate_python(data)

    def dump(self) -> Any:
        return _COMINGS.dump_python(self, mode="json")


_COMINGS = TypeAdapter(Comings)


@dataclass(frozen=True)
class Habits:
    """How a party camps: the `camp_json` of the party, and of some of its characters."""

    night: dict[str, Any]
    sleepers: dict[int, dict[str, Any]]

    def renumbered(self, characters: Mapping[int, int]) -> "Habits":
        known = (pk for pk in self.sleepers if pk in characters)
        return Habits(self.night, {characters[pk]: self.sleepers[pk] for pk in known})


@dataclass(frozen=True)
class ChangeOfHabits:
    """What a night made the party remember. Its Undo goes back to what was before."""

    before: Habits
    after: Habits

    def renumbered(self, characters: Mapping[int, int]) -> "ChangeOfHabits":
        """For export and import. Unmapped ids are left out."""
        return ChangeOfHabits(self.before.renumbered(characters), self.after.renumbered(characters))

    @staticmethod
    def parse(data: object) -> "ChangeOfHabits":
        return _HABITS.validate_python(data)

    def dump(self) -> Any:
        return _HABITS.dump_python(self, mode="json")


_HABITS = TypeAdapter(ChangeOfHabits)


class BatchQuerySet(models.QuerySet["Batch"]):
    def newest_in(self, party: Party, start: int, end: int) -> "BatchQuerySet":
        """From the party's version `start` up to, but not including, `end`."""
        versions = start, end - 1
        return self.filter(party=party.pk, party_version__range=versions).order_by("-party_version")

    def with_undone(self) -> "BatchQuerySet":
        undoing = Batch.objects.filter(
            party=models.OuterRef("party"), undoes=models.OuterRef("sequence")
        )
        return self.annotate(undone=models.Exists(undoing))


class Batch(models.Model):
    """One party-wide action, with the party's state after it.

    It is never changed, except that a GM's line can be shown to players, or hidden again.
    """

    party = models.ForeignKey(Party, models.CASCADE, related_name="batches", db_index=False)
    sequence = models.PositiveIntegerField()
    party_version = models.PositiveBigIntegerField()  # orders it among the party's entries
    key = models.UUIDField(null=True)  # the idempotency key of its request
    created = models.DateTimeField(default=timezone.now)
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="batches")
    author_name = models.CharField(max_length=MAX_NAME)

    format = models.PositiveSmallIntegerField(default=FORMAT)
    effect_json = models.JSONField()
    table_json = models.JSONField()
    comings_json = models.JSONField(null=True)
    habits_json = models.JSONField(null=True)  # how the party camped before it, and after it
    exchange_json = models.JSONField(null=True)  # the gear that it moved

    # These are sequence numbers of the same party's batches.
    undo_target = models.PositiveIntegerField(null=True)  # what Undo would take back from here
    undoes = models.PositiveIntegerField(null=True)  # what this batch took back

    # The board's Undo shows a batch or an entry, and `with_names()` gives entries this attribute.
    character_name = ""

    objects = BatchQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "batches"
        constraints = [
            models.UniqueConstraint(name="batch_sequence", fields=["party", "sequence"]),
            models.UniqueConstraint(name="batch_key", fields=["party", "key"]),
            models.UniqueConstraint(name="batch_undone_once", fields=["party", "undoes"]),
        ]
        indexes = [models.Index(name="party_batches", fields=["party", "party_version"])]

    def __str__(self) -> str:
        return f"batch {self.sequence} of party {self.party_id}"

    @property
    def comings(self) -> Comings | None:
        return Comings.parse(self.comings_json) if self.comings_json else None

    @property
    def exchange(self) -> Exchange | None:
        return parse_exchange(self.exchange_json) if self.exchange_json else None

    @property
    def habits(self) -> ChangeOfHabits | None:
        return ChangeOfHabits.parse(self.habits_json) if self.habits_json else None

    @cached_property
    def effect(self) -> Effect:
        return Effect.parse(self.effect_json)
