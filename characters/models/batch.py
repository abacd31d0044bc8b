from django.db import models
from django.utils import timezone
from django.utils.functional import cached_property

from characters.models.fields import FORMAT
from characters.models.party import Party
from characters.models.user import User
from rules.effect import Effect
from rules.schema import MAX_NAME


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
    """One party-wide action, with the party's state after it. It is never changed."""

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

    @cached_property
    def effect(self) -> Effect:
        return Effect.parse(self.effect_json)
