import hashlib
import json

from django.db import models

from characters.models.fields import FORMAT
from characters.models.user import User
from rules.schema import MAX_NAME
from rules.system import AnySystem
from rules.systems import SYSTEMS


class BeastQuerySet(models.QuerySet["Beast"]):
    def of_system(self, system: AnySystem) -> "BeastQuerySet":
        return self.filter(system_key=system.key).order_by("name", "pk")


class Beast(models.Model):
    """An entry in a GM's bestiary, from which fresh NPCs are made in any party of its system."""

    owner = models.ForeignKey(User, models.CASCADE, related_name="beasts")
    system_key = models.CharField(max_length=20)
    name = models.CharField(max_length=MAX_NAME)
    format = models.PositiveSmallIntegerField(default=FORMAT)
    characteristics_json = models.JSONField()
    gear_json = models.JSONField(default=list)  # each item's `inside` is a place in it, from 1
    skills_json = models.JSONField(default=list)
    notes = models.TextField(blank=True)
    stat_block = models.TextField(blank=True)

    objects = BeastQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name

    @property
    def system(self) -> AnySystem:
        return SYSTEMS[self.system_key]

    @property
    def digest(self) -> str:
        """The same for two entries of one system that are just alike."""
        figures = [self.characteristics_json, self.gear_json, self.skills_json]
        text = json.dumps([self.name, self.notes, self.stat_block, figures], sort_keys=True)
        return hashlib.sha256(text.encode()).hexdigest()
