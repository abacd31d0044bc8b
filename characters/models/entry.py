from typing import Any

from django.db import models
from django.utils import timezone
from django.utils.functional import cached_property
from pydantic import TypeAdapter

from characters.models.batch import Batch
from characters.models.character import Character
from characters.models.edit import Edit
from characters.models.exchange import parse_exchange
from characters.models.party import Party
from characters.models.user import User
from rules.effect import Effect
from rules.gear import Hold
from rules.holdings import Exchange
from rules.replaying import Terms
from rules.schema import MAX_NAME
from rules.steps import Drop, PickUp

# An entry of the first format has no prices. Its total need not follow from the one before, since
# edits were not logged.
FIRST_FORMAT, ENTRY_FORMAT = 1, 2

_TERMS = TypeAdapter(dict[int, Terms])
_HOLDS = TypeAdapter(dict[str, Hold])


def dump_terms(terms: dict[int, Terms]) -> Any:
    """For `Entry.replay_json`."""
    return _TERMS.dump_python(terms, mode="json", exclude_defaults=True)


def parse_terms(data: object) -> dict[int, Terms]:
    return _TERMS.validate_python(data)


def parse_holds(data: object) -> dict[str, Hold]:
    return _HOLDS.validate_python(data)


class EntryQuerySet(models.QuerySet["Entry"]):
    def with_undone(self) -> "EntryQuerySet":
        undoing = Entry.objects.filter(
            character=models.OuterRef("character"), undoes=models.OuterRef("sequence")
        )
        return self.annotate(undone=models.Exists(undoing))

    def standing(self) -> "EntryQuerySet":
        """The steps, edits and cancellations that have not been undone."""
        return self.filter(kind__in=Entry.UNDOABLE).with_undone().filter(models.Q(undone=False))

    def standing_steps(self) -> "EntryQuerySet":
        return self.standing().filter(kind=Entry.Kind.STEP)

    def of_the_gms_fights(self) -> "EntryQuerySet":
        """The standing steps of party-wide actions in a fight."""
        return self.filter(batch__isnull=False, fight_round__isnull=False).standing_steps()

    def newest_undoable(self, by: User | None = None) -> "Entry | None":
        """In one character's log. With `by`, theirs, unless a party-wide action has come since."""
        kinds = (*Entry.UNDOABLE, Entry.Kind.PARTY)
        entries = self.filter(kind__in=kinds).with_undone().filter(models.Q(undone=False))
        if by:
            entries = entries.with_struck().filter(
                models.Q(author=by, struck=False)
                | models.Q(batch__isnull=False)
                | models.Q(kind=Entry.Kind.PARTY)
            )
        newest = entries.order_by("-sequence").first()
        if newest is None or newest.kind == Entry.Kind.PARTY or (by and newest.batch_id):
            return None
        return newest

    def undo_target_without(self, undone: "Entry") -> int | None:
        newest = self.exclude(pk=undone.pk).newest_undoable()
        return newest.sequence if newest else None

    def undoable_in(self, party: Party) -> "EntryQuerySet":
        """The party's changes that are not undone. Undo never passes a change of party."""
        moved = Entry.objects.filter(
            character=models.OuterRef("character"),
            kind=Entry.Kind.PARTY,
            sequence__gt=models.OuterRef("sequence"),
        )
        return self.filter(party=party.pk).standing().exclude(models.Exists(moved))

    def with_struck(self) -> "EntryQuerySet":
        """Annotates `struck`: whether a later entry has cancelled this one."""
        striking = Entry.objects.standing().filter(
            character=models.OuterRef("character"), strikes=models.OuterRef("sequence")
        )
        return self.annotate(struck=models.Exists(striking))

    def newest_in(self, party: Party, start: int, end: int) -> "EntryQuerySet":
        """From the party's version `start` up to, but not including, `end`."""
        versions = start, end - 1
        entries = self.filter(party=party.pk, party_version__range=versions)
        return entries.order_by("-party_version", "pk")

    def worth_a_line(self) -> "EntryQuerySet":
        """Leaves out a party-wide action's small change, such as what each round costs."""
        return self.filter(
            models.Q(batch=None)
            | models.Q(effect_json__has_key="penalty")
            | models.Q(effect_json__has_key="total", fight_round=None)
        )

    def for_log(self) -> "EntryQuerySet":
        return self.defer(
            *("step_json", "state_json", "edit_json", "exchange_json", "replay_json"),
            *("holds_json", "key", "created"),
        )

    def with_names(self) -> "EntryQuerySet":
        return self.annotate(character_name=models.F("character__name"))


class Entry(models.Model):
    """One line of a character's log, with the state that it left. It is never changed."""

    class Kind(models.TextChoices):
        STEP = "step"
        UNDO = "undo"
        PARTY = "party"  # joining or leaving
        EDIT = "edit"  # of gear, skills or characteristics
        CANCEL = "cancel"
        NOTE = "note"  # something else has moved the total or the day, such as a house rule

    UNDOABLE = (Kind.STEP, Kind.EDIT, Kind.CANCEL)

    character = models.ForeignKey(Character, models.CASCADE, related_name="entries", db_index=False)
    sequence = models.PositiveIntegerField()
    key = models.UUIDField(null=True)  # the idempotency key of its request
    kind = models.CharField(max_length=10, choices=Kind)
    created = models.DateTimeField(default=timezone.now)
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="entries")
    author_name = models.CharField(max_length=MAX_NAME)
    party = models.ForeignKey(
        Party, models.SET_NULL, null=True, related_name="entries", db_index=False
    )
    party_version = models.PositiveBigIntegerField(null=True)  # orders the party's log
    batch = models.ForeignKey(Batch, models.SET_NULL, null=True, related_name="entries")
    fight_round = models.PositiveIntegerField(null=True)

    format = models.PositiveSmallIntegerField(default=ENTRY_FORMAT)
    step_json = models.JSONField(null=True)
    edit_json = models.JSONField(null=True)  # also of an Undo that reversed an edit
    exchange_json = models.JSONField(null=True)  # of an edit that moved gear, for all its holders
    # The dice and prices that other steps needed when this entry had them played again.
    replay_json = models.JSONField(null=True)
    effect_json = models.JSONField()
    state_json = models.JSONField()
    total = models.BigIntegerField()
    penalty = models.BigIntegerField()
    # For a drop or a pick-up, the item's `dropped` before it, which Undo restores.
    was_dropped = models.BooleanField(null=True)
    holds_json = models.JSONField(null=True)  # in its place, where it cannot tell all: see `holds`

    # These are sequence numbers in the same log.
    undo_target = models.PositiveIntegerField(null=True)  # what Undo would take back from here
    undoes = models.PositiveIntegerField(null=True)  # what this entry took back or replaced
    strikes = models.PositiveIntegerField(null=True)  # the step that this cancelled
    redoes = models.PositiveIntegerField(null=True)  # what this brought back after an Undo
    place = models.PositiveIntegerField(null=True)  # where in the past it counts, if not here
    late = models.BooleanField(default=False)  # it counts just before the step at `place`

    objects = EntryQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint(name="entry_sequence", fields=["character", "sequence"]),
            models.UniqueConstraint(name="entry_key", fields=["character", "key"]),
            models.UniqueConstraint(name="entry_undone_once", fields=["character", "undoes"]),
        ]
        indexes = [
            models.Index(name="party_log", fields=["party", "party_version"]),
            models.Index(name="party_log_by_author", fields=["party", "author", "party_version"]),
            models.Index(name="entry_strikes", fields=["character", "strikes"]),
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.sequence} of character {self.character_id}"

    @cached_property
    def effect(self) -> Effect:
        return Effect.parse(self.effect_json)

    @property
    def edit(self) -> Edit:
        return Edit.parse(self.edit_json or {})

    @property
    def exchange(self) -> Exchange | None:
        return parse_exchange(self.exchange_json) if self.exchange_json else None

    @cached_property
    def added_terms(self) -> dict[int, Terms]:
        return parse_terms(self.replay_json or {})

    @property
    def has_first_format(self) -> bool:
        return self.format == FIRST_FORMAT

    @property
    def position(self) -> tuple[int, bool, int]:
        """Sorts steps into the order in which they count."""
        return self.place or self.sequence, not self.late, self.sequence

    @property
    def reach(self) -> int:
        """The oldest entry that this one alters. The states stored since then no longer hold."""
        cancelled = self.strikes if self.kind == Entry.Kind.CANCEL else None
        return min(filter(None, (self.sequence, self.undoes, self.place, cancelled)))

    @property
    def moves_gear(self) -> bool:
        return (self.step_json or {}).get("do") in (Drop.name(), PickUp.name())

    @property
    def holds(self) -> dict[str, Hold]:
        """Each item that a drop or a pick-up moved, by item key, and how it was held before."""
        if self.holds_json is not None:
            return parse_holds(self.holds_json)
        return (
            {self.moved_item: "dropped" if self.was_dropped else "held"} if self.moved_item else {}
        )

    @holds.setter
    def holds(self, holds: dict[str, Hold]) -> None:
        if self.moved_item:
            self.was_dropped = holds[self.moved_item] != "held"
        if holds != self.holds:
            self.holds_json = holds

    @property
    def moved_item(self) -> str:
        """The item key of a drop or a pick-up by name, and otherwise empty."""
        return str((self.step_json or {}).get("item", ""))
