from django.db import models

from characters.models.character import Character
from characters.models.party import Party
from characters.models.user import User
from rules.schema import MAX_NAME


class ClaimQuerySet(models.QuerySet["Claim"]):
    def in_party(self, party: Party) -> "ClaimQuerySet":
        return self.filter(character__party=party.pk)


class Claim(models.Model):
    """Someone says that a guest's character is theirs, and waits for the GM to agree."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="claims")
    user = models.ForeignKey(User, models.CASCADE, related_name="claims")

    objects = ClaimQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(name="claim_once", fields=["character", "user"])]

    def __str__(self) -> str:
        return f"claim by user {self.user_id} on character {self.character_id}"

    @property
    def code(self) -> str:
        """Four digits by which the GM tells two claims under one name apart. It is no secret.

        The factor is prime, so 9000 claims in a row all differ, and neighbours look nothing alike.
        """
        return str(1000 + self.pk * 7919 % 9000)


class ApprovalQuerySet(models.QuerySet["Approval"]):
    def reversible(self) -> "ApprovalQuerySet":
        """Oldest first, those whose character is in the party, and not back with its owner."""
        standing = self.filter(stands=True, character__party=models.F("party"))
        return standing.exclude(character__owner=models.F("former_owner")).order_by("pk")


class Approval(models.Model):
    """A claim that the GM has approved, with what it takes to give the character back."""

    party = models.ForeignKey(Party, models.CASCADE, related_name="approvals")
    sequence = models.PositiveIntegerField()  # of the batch that logged it
    code = models.CharField(max_length=4)  # the claim's, which that batch's title holds too
    invitation = models.CharField(max_length=32)  # the party's at the time
    character = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="approvals")
    claimant = models.ForeignKey(User, models.SET_NULL, null=True, related_name="approvals")
    former_owner = models.ForeignKey(User, models.SET_NULL, null=True, related_name="losses")
    former_name = models.CharField(max_length=MAX_NAME)  # as that owner's entries are signed
    # The entries that changed author with the character: up to this sequence number, except
    # those that were the claimant's already.
    last_entry = models.PositiveIntegerField()
    claimants_entries = models.JSONField(default=list)
    stands = models.BooleanField(default=True)  # False while it is undone

    objects = ApprovalQuerySet.as_manager()

    def __str__(self) -> str:
        return f"approval of claim {self.code} in party {self.party_id}"
