"""What the home page tells a user, beside their own characters and parties."""

from django.db.models import QuerySet

from characters import access
from characters.models import Character, Notice, Party, User


def claimed_from(user: User) -> QuerySet[Character]:
    """Characters that have moved to another device. Their addresses lead to the way back."""
    lost = user.losses.all().reversible().values("character")
    return Character.objects.filter(pk__in=lost).only("name").order_by("name", "pk")


def offers_to(guest: User) -> QuerySet[Party]:
    """Parties whose GM has asked the guest to set a password, in order to hand over."""
    asked = guest.notices.filter(
        subject=Notice.Subject.PARTY, effect_json__title__code="notice.set_password"
    )
    return access.parties(guest).filter(pk__in=asked.values("subject_pk")).order_by("name", "pk")
