from collections.abc import Sequence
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
    # An id for each leg, under the number of the revision that they hold for.
    leg_ids_json = models.JSONField(default=dict)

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

    @property
    def ids_ahead(self) -> list[str]:
        """An id for each leg ahead, which stays with it when it is edited or moved."""
        ids = self._leg_ids
        return ids[len(ids) - len(self.route[1]) :]

    def name_last_legs(self, ids: Sequence[str | None]) -> None:
        """Save the ids that the legs at the end of the route had before. None is for a new leg."""
        fresh = self._leg_ids
        padded = [*[None] * (len(fresh) - len(ids)), *ids]
        named = [earlier or new for earlier, new in zip(padded, fresh, strict=True)]
        self.leg_ids_json = {str(self.revision): named}
        self.save(update_fields=["leg_ids_json"])

    @property
    def _leg_ids(self) -> list[str]:
        unused = [f"{self.pk}.{self.revision}.{place}" for place in range(len(self.legs_json))]
        return list(self.leg_ids_json.get(str(self.revision), unused))
