"""Gear and skills: present inputs, which are edited freely and never undone."""

from django.db import models

from characters.models.character import Character
from characters.models.fields import FORMAT, FractionField
from rules import gear, skills
from rules.schema import MAX_NAME


class Item(models.Model):
    character = models.ForeignKey(Character, models.CASCADE, related_name="items")
    name = models.CharField(max_length=MAX_NAME)
    load = FractionField()
    count = models.PositiveIntegerField(default=1)
    inside = models.ForeignKey("self", models.RESTRICT, null=True, related_name="contents")
    dropped = models.BooleanField(default=False)
    key = models.UUIDField(null=True, unique=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    def for_rules(self) -> gear.Item:
        inside = None if self.inside_id is None else str(self.inside_id)
        return gear.Item(str(self.pk), self.name, self.load, self.count, inside, self.dropped)


class Skill(models.Model):
    character = models.ForeignKey(Character, models.CASCADE, related_name="skills")
    format = models.PositiveSmallIntegerField(default=FORMAT)
    # JSON, since each game system gives its skills fields of its own.
    details_json = models.JSONField()
    key = models.UUIDField(null=True, unique=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.for_rules().name

    def for_rules(self) -> skills.Skill:
        return self.character.system.skill.parse(self.details_json)
