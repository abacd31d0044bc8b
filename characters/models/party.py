import secrets
from typing import Self, TypeVar

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property

from characters.models.fields import FORMAT
from characters.models.table import Table
from characters.models.user import User
from rules.gear import Gear
from rules.schema import MAX_NAME, Schema
from rules.system import AnySystem
from rules.systems import SYSTEMS

MAX_NOTE = 4000  # short, since every tap reads the party's row


def new_invitation() -> str:
    return secrets.token_urlsafe(16)


P = TypeVar("P", bound="Party")


class PartyQuerySet(models.QuerySet[P]):
    def with_state(self) -> Self:
        """Joins the newest batch, which holds the party's `table`."""
        return self.select_related("latest")

    def finished(self) -> Self:
        """Leaves out those that a caretaker holds, while they are being imported or deleted."""
        return self.filter(gm__last_at_work=None)


class Party(models.Model):
    """A GM's table. Its members are the owners of its characters."""

    gm = models.ForeignKey(User, models.PROTECT, related_name="parties")
    name = models.CharField(max_length=MAX_NAME)
    system_key = models.CharField(max_length=20)
    format = models.PositiveSmallIntegerField(default=FORMAT)
    house_rules_json = models.JSONField(default=dict)
    camp_json = models.JSONField(default=dict)  # the `CampNight` of its last camp
    note = models.TextField(blank=True)  # the GM writes it, and players read it
    gm_note = models.TextField(blank=True)  # for whoever is the GM
    invitation = models.CharField(max_length=32, unique=True, default=new_invitation)
    invitation_open = models.BooleanField(default=True)
    latest = models.ForeignKey("Batch", models.DO_NOTHING, null=True, related_name="+")
    version = models.PositiveBigIntegerField(default=0)
    # The players' own version. A change to a hidden NPC does not raise it, so it reveals none.
    roster_version = models.PositiveBigIntegerField(default=0)
    # The party's version when the present GM took over. Their Undo stops there.
    gm_since = models.PositiveBigIntegerField(default=0)
    # Only of an example: its version when it was made. While the two agree, it is untouched.
    example_version = models.PositiveBigIntegerField(null=True)
    key = models.UUIDField(null=True, unique=True)  # the idempotency key of its request
    created = models.DateTimeField(default=timezone.now)

    objects = PartyQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "parties"

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("party", args=[self.pk])

    @property
    def system(self) -> AnySystem:
        return SYSTEMS[self.system_key]

    @property
    def players(self) -> models.QuerySet[User]:
        return User.objects.filter(characters__party=self).exclude(pk=self.gm_id).distinct()

    @cached_property
    def house_rules(self) -> Schema:
        house_rules: Schema = self.system.house_rules.parse(self.house_rules_json)
        return house_rules

    @property
    def hours_needed(self) -> int:
        """The hours of sleep that make a good night."""
        return self.system.good_night_hours(self.house_rules)

    @cached_property
    def pile(self) -> Gear:
        """The loot that no one carries."""
        return self.pile_items.all().as_gear()

    def forget_pile(self) -> None:
        """Clear the cached `pile`, after a change to it."""
        vars(self).pop("pile", None)

    @cached_property
    def table(self) -> Table:
        return Table.parse(self.latest.table_json) if self.latest else Table()
