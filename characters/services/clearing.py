"""Clearing away what no one will come back for. Each step is a short transaction of its own.

A receipt that has no expiry stays. A phone sends a waiting press again however old it is, and a
program may do the same with a key, so without the receipt that change would count twice.
"""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.sessions.models import Session
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from characters.models import Approval, Batch, Beast, Character, Claim, Entry, Party, Receipt, User
from characters.services import accounts, visits
from characters.services.locking import writing

GUESTS_STAY = timedelta(days=30)  # after their last visit
ROWS_AT_A_TIME = 500


@dataclass(frozen=True)
class Cleared:
    sessions: int
    guests: int


def clear_away() -> Cleared:
    """Safe while people play, and in several processes at once."""
    _delete(Receipt.objects.expired())
    sessions = _delete(Session.objects.filter(expire_date__lt=timezone.now()))
    return Cleared(sessions, guests=_clear_guests())


def _delete(rows: QuerySet[Any]) -> int:
    deleted = 0
    while pks := list(rows.values_list("pk", flat=True)[:ROWS_AT_A_TIME]):
        with writing():
            deleted += rows.filter(pk__in=pks).delete()[0]
    return deleted


def _clear_guests() -> int:
    long_ago, last_visits = timezone.now() - GUESTS_STAY, visits.last_visits()
    idle = _guests_with_nothing_to_lose().filter(created__lt=long_ago)
    pks = list(idle.values_list("pk", flat=True))
    return sum(_clear_guest(pk) for pk in pks if last_visits.get(pk, long_ago) <= long_ago)


def _clear_guest(pk: int) -> bool:
    with writing():
        User.objects.select_for_update().filter(pk=pk).first()
        guest = _guests_with_nothing_to_lose().filter(pk=pk).first()  # now that nothing can change
        if guest:
            accounts.delete(guest)
    return guest is not None


def _guests_with_nothing_to_lose() -> QuerySet[User]:
    guest = OuterRef("pk")
    ties = (
        Party.objects.filter(gm=guest),
        Character.objects.filter(owner=guest),
        Beast.objects.filter(owner=guest),
        Claim.objects.filter(user=guest),
        # The GM's Undo or Redo may yet give them the character.
        Approval.objects.filter(former_owner=guest),
        Approval.objects.filter(claimant=guest),
        # Their lines in other people's logs would lose the name.
        Entry.objects.filter(author=guest),
        Batch.objects.filter(author=guest),
    )
    guests = User.objects.filter(password__startswith=UNUSABLE_PASSWORD_PREFIX)
    return guests.filter(*(~Exists(rows) for rows in ties))
