from django.db import models
from django.utils import timezone


class Receipt(models.Model):
    """Says that the request with this idempotency key has been carried out, and what came of it."""

    key = models.UUIDField()
    # The id of the character or party that a service was called for. A key counts once on each.
    scope = models.PositiveBigIntegerField(default=0)
    outcome_json = models.JSONField(default=dict)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(name="receipt_once", fields=["key", "scope"])]

    def __str__(self) -> str:
        return f"receipt {self.key}"
