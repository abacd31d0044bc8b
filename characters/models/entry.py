from django.db import models
from django.utils import timezone
from django.utils.functional import cached_property

from characters.models.batch import Batch
from characters.models.character import Character
from characters.models.fields import FORMAT
from characters.models.party import Party
from characters.models.user import User
from rules.effect import Effect
from rules.schema import MAX_NAME


class EntryQuerySet(models.QuerySet["Entry"]):
    def with_undone(self) -> "EntryQuerySet":
        undoing = Entry.objects.filter(
            character=models.OuterRef("character"), undoes=models.OuterRef("sequence")
        )
        return self.annotate(undone=models.Exists(undoing))

    def standing_steps(self) -> "EntryQuerySet":
        """The steps that have not been undone."""
        return self.filter(kind=Entry.Kind.STEP).with_undone().filter(models.Q(undone=False))

    def undoable_in(self, party: Party) -> "EntryQuerySet":
        """The party's steps that are not undone. Undo never passes a change of party."""
        moved = Entry.objects.filter(
            character=models.OuterRef("character"),
            kind=Entry.Kind.PARTY,
            sequence__gt=models.OuterRef("sequence"),
        )
        return self.filter(party=party.pk).standing_steps().exclude(models.Exists(moved))

    def with_struck(self) -> "EntryQuerySet":
        """Annotates `struck`: whether a later entry has refunded this one's price."""
        striking = Entry.objects.standing_steps().filter(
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
        return self.defer("step_json", "state_json", "key", "created")

    def with_names(self) -> "EntryQuerySet":
        return self.annotate(character_name=models.F("character__name"))


class Entry(models.Model):
    """One line of a character's log, with the state that it left. It is never changed."""

    class Kind(models.TextChoices):
        STEP = "step"
        UNDO = "undo"
        PARTY = "party"  # joining or leaving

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

    format = models.PositiveSmallIntegerField(default=FORMAT)
    step_json = models.JSONField(null=True)
    effect_json = models.JSONField()
    state_json = models.JSONField()
    total = models.IntegerField()
    penalty = models.IntegerField()
    # For a drop or a pick-up, the item's `dropped` before it, which Undo restores.
    was_dropped = models.BooleanField(null=True)

    # These are sequence numbers in the same log.
    undo_target = models.PositiveIntegerField(null=True)  # what Undo would take back from here
    undoes = models.PositiveIntegerField(null=True)  # what this entry took back or replaced
    strikes = models.PositiveIntegerField(null=True)  # the step whose price this gave back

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
