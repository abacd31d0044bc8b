from django.db import models

from characters.models.party import Party
from rules.schema import MAX_NAME


class NpcGroup(models.Model):
    """NPCs who are shown, join a fight and are put away as one. They may differ from each other."""

    party = models.ForeignKey(Party, models.CASCADE, related_name="groups")
    name = models.CharField(max_length=MAX_NAME)

    def __str__(self) -> str:
        return self.name
