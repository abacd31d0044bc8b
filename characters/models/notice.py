from django.db import models
from django.utils.functional import cached_property

from characters.models.user import User
from rules.effect import Effect
from rules.reasons import Reason


class NoticeQuerySet(models.QuerySet["Notice"]):
    def about(self, subject: "Notice.Subject", pk: int) -> "NoticeQuerySet":
        return self.filter(subject=subject, subject_pk=pk)

    def farewells(self) -> "NoticeQuerySet":
        """Those about something that is now closed to the user."""
        return self.filter(version=None)


class Notice(models.Model):
    """The newest thing that a user is to be told about their part in a sheet, party or claim.

    It has no foreign key to its subject, since it may be there to say that the subject is gone.
    """

    class Subject(models.TextChoices):
        SHEET = "sheet"
        PARTY = "party"
        OWN_CLAIM = "own_claim"  # for the claimant, by the character's id
        CLAIM = "claim"  # for the GM, by the claim's id

    user = models.ForeignKey(User, models.CASCADE, related_name="notices", db_index=False)
    subject = models.CharField(max_length=10, choices=Subject)
    subject_pk = models.PositiveBigIntegerField()
    # An open sheet or roster is told as it passes this version. None if the user has lost access.
    version = models.PositiveBigIntegerField(null=True)
    effect_json = models.JSONField()

    objects = NoticeQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(name="notice_once", fields=["user", "subject", "subject_pk"])
        ]

    def __str__(self) -> str:
        return f"notice to user {self.user_id} about {self.subject} {self.subject_pk}"

    @cached_property
    def reason(self) -> Reason:
        return Effect.parse(self.effect_json).title
