from collections.abc import Iterable
from typing import Self
from uuid import UUID

from django.db import models
from django.db.models import Q
from django.utils import timezone


class ReceiptQuerySet(models.QuerySet["Receipt"]):
    def valid_for(self, keys: Iterable[UUID]) -> Self:
        return self.filter(Q(expires=None) | Q(expires__gt=timezone.now()), key__in=keys)

    def expired(self) -> Self:
        return self.filter(expires__lte=timezone.now())


class Receipt(models.Model):
    """Says that the request with this idempotency key has been carried out, and what came of it."""

    key = models.UUIDField()
    # The id of the character or party that a service was called for. A key counts once on each.
    scope = models.PositiveBigIntegerField(default=0)
    outcome_json = models.JSONField(default=dict)
    created = models.DateTimeField(default=timezone.now)
    # Only a receipt that signs a browser in or out expires. A phone may hold a press for any time.
    expires = models.DateTimeField(null=True)

    objects = ReceiptQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(name="receipt_once", fields=["key", "scope"])]
        indexes = [
            models.Index(
                name="receipt_expiry", fields=["expires"], condition=Q(expires__isnull=False)
            )
        ]

    def __str__(self) -> str:
        return f"receipt {self.key}"
