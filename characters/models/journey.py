from fractions import Fraction

from django.db import models
from django.utils.functional import cached_property

from characters.models.fields import FORMAT
from characters.models.party import Party
from rules import journeys
from rules.journeys import Effort, Leg


class Journey(models.Model):
    """The GM's plan. How far the party has come is in its table state, so that Undo covers it."""

    party = models.OneToOneField(Party, models.CASCADE, related_name="journey")
    format = models.PositiveSmallIntegerField(default=FORMAT)
    legs_json = models.JSONField(default=list)
    effort_json = models.JSONField(default=dict)
    revision = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"journey of party {self.party_id}"

    @cached_property
    def effort(self) -> Effort:
        return Effort.read(self.effort_json)

    @property
    def place(self) -> Fraction:
        table = self.party.table
        return table.place if table.journey == self.pk else Fraction()

    @cached_property
    def route(self) -> tuple[list[Leg], list[Leg]]:
        """The legs behind the party, and those ahead."""
        return journeys.cut([journeys.read_leg(leg) for leg in self.legs_json], self.place)

    @property
    def stamp(self) -> str:
        """A version of the legs ahead. Forms post it back, so that a stale form is refused."""
        return f"{self.pk or 0}.{self.revision}.{self.place}"
