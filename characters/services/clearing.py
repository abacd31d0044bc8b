"""Clearing away what no one will come back for. Each step is a short transaction of its own.

A receipt that has no expiry stays. A phone sends a waiting press again however old it is, and a
program may do the same with a key, so without the receipt that change would count twice.
"""

from dataclasses import dataclass

from django.contrib.sessions.models import Session
from django.utils import timezone

from characters.models import Receipt
from characters.services import caretakers, idle_guests, piecemeal


@dataclass(frozen=True)
class Cleared:
    sessions: int
    guests: int


def clear_away() -> Cleared:
    """Safe while people play, and in several processes at once."""
    caretakers.clear_cut_off()
    piecemeal.delete(Receipt.objects.expired())
    sessions = piecemeal.delete(Session.objects.filter(expire_date__lt=timezone.now()))
    return Cleared(sessions, guests=idle_guests.clear())
