"""Deleting a caretaker and all that it holds, a few rows to each transaction."""

from django.db.models import Q, QuerySet

from characters.models import Batch, Beast, Character, Entry, Item, Party, Skill, User
from characters.services import piecemeal
from characters.services.locking import writing


def purge(caretaker: User) -> None:
    """It can be cut off at any point, and run again."""
    parties = list(caretaker.parties.values_list("pk", flat=True))
    with writing():
        Party.objects.filter(pk__in=parties).update(latest=None)
    for characters in piecemeal.lots(_characters_of(caretaker), 100):
        _purge_characters(characters)
    for party in parties:
        # Players keep their characters, and so their lines.
        piecemeal.update(Entry.objects.filter(party=party), party=None, batch=None)
        piecemeal.delete(Batch.objects.filter(party=party))
    piecemeal.delete(Beast.objects.filter(owner=caretaker), at_once=20)
    with writing():
        Party.objects.filter(pk__in=parties).delete()
        User._base_manager.filter(pk=caretaker.pk).delete()


def _characters_of(caretaker: User) -> QuerySet[Character]:
    """Stubs too."""
    parties = caretaker.parties.all()
    held = Q(owner=caretaker) | Q(party__in=parties) | Q(stub_in__in=parties)
    return Character._base_manager.filter(held)


def _purge_characters(characters: QuerySet[Character]) -> None:
    with writing():
        characters.update(latest=None)
    piecemeal.delete(Entry.objects.filter(character__in=characters))
    piecemeal.delete(Skill.objects.filter(character__in=characters))
    items = Item.objects.filter(character__in=characters)
    piecemeal.update(items.exclude(inside=None), inside=None)
    piecemeal.delete(items)
    with writing():
        characters.delete()
