from django.db import models

from characters.models.character import Character
from characters.models.user import User


class Claim(models.Model):
    """Someone says that a guest's character is theirs, and waits for the GM to agree."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="claims")
    user = models.ForeignKey(User, models.CASCADE, related_name="claims")

    class Meta:
        constraints = [models.UniqueConstraint(name="claim_once", fields=["character", "user"])]

    def __str__(self) -> str:
        return f"claim by user {self.user_id} on character {self.character_id}"
