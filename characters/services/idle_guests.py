"""Deleting guests who have stayed away, and hold nothing or only an untouched example."""

from dataclasses import replace
from datetime import timedelta

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils import timezone

from characters.models import Approval, Batch, Character, Claim, Entry, Party, User
from characters.services import accounts, bestiary, visits
from characters.services.caretakers import clearing_afterwards
from characters.services.characters import draft_from
from characters.services.locking import writing

KEPT_FOR = timedelta(days=30)  # after their last visit


def clear() -> int:
    """Returns how many went."""
    long_ago, last_visits = timezone.now() - KEPT_FOR, visits.last_visits()
    pks = list(_without_ties().filter(created__lt=long_ago).values_list("pk", flat=True))
    return sum(_clear_one(pk) for pk in pks if last_visits.get(pk, long_ago) <= long_ago)


def _clear_one(pk: int) -> bool:
    """It looks again under the locks, since the guest may just have come back."""
    with clearing_afterwards(), writing():
        list(Party.objects.filter(gm=pk).order_by("pk").select_for_update())
        list(User.objects.filter(pk=pk).select_for_update())
        guest = _without_ties().filter(pk=pk).first()
        if guest is None or _has_beasts_of_their_own(guest):
            return False
        accounts.delete(guest)
    return True


def _without_ties() -> QuerySet[User]:
    """The guests who have no part in anything but their own untouched examples."""
    guest = OuterRef("pk")
    ties = (
        Party.objects.filter(gm=guest).exclude(example_version=F("version")),
        Character.objects.filter(owner=guest).exclude(party__gm=F("owner")),
        Claim.objects.filter(user=guest),
        # The GM's Undo or Redo may yet give them the character.
        Approval.objects.filter(former_owner=guest),
        Approval.objects.filter(claimant=guest),
        # Their lines in other people's logs would lose the name.
        Entry.objects.filter(author=guest).exclude(party__gm=F("author")),
        Batch.objects.filter(author=guest).exclude(party__gm=F("author")),
    )
    guests = User.objects.filter(password__startswith=UNUSABLE_PASSWORD_PREFIX)
    return guests.filter(*(~Exists(rows) for rows in ties))


def _has_beasts_of_their_own(guest: User) -> bool:
    """An example puts exact copies of its foes in the bestiary. Any other is the guest's work."""
    copies = {
        bestiary.entry_for(guest, replace(draft_from(foe), name=name)).digest
        for foe in Character.objects.filter(party__gm=guest).foes()
        for name in (foe.name, foe.name_and_number[0])
    }
    return any(beast.digest not in copies for beast in guest.beasts.all())
