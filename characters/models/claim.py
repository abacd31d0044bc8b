from django.db import models

from characters.models.character import Character
from characters.models.party import Party
from characters.models.user import User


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
