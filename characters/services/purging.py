"""Deleting a caretaker and all that it holds, a few rows to each transaction."""

from collections.abc import Callable, Iterator
from typing import Any

from django.db.models import Q, QuerySet

from characters.models import Batch, Beast, Character, Entry, Item, Party, Skill, User
from characters.services.locking import writing

ROWS_AT_ONCE = 2000


def purge(caretaker: User) -> None:
    """It can be cut off at any point, and run again."""
    parties = list(caretaker.parties.values_list("pk", flat=True))
    with writing():
        Party.objects.filter(pk__in=parties).update(latest=None)
    for characters in _some_at_a_time(_characters_of(caretaker), 100):
        _purge_characters(characters)
    for party in parties:
        # Players keep their characters, and so their lines.
        in_party = Entry.objects.filter(party=party)
        thin_out(in_party, lambda some: some.update(party=None, batch=None))
        thin_out(Batch.objects.filter(party=party))
    thin_out(Beast.objects.filter(owner=caretaker), at_once=20)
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
    thin_out(Entry.objects.filter(character__in=characters))
    thin_out(Skill.objects.filter(character__in=characters))
    items = Item.objects.filter(character__in=characters)
    thin_out(items.exclude(inside=None), lambda some: some.update(inside=None))
    thin_out(items)
    with writing():
        characters.delete()


def thin_out(
    rows: QuerySet[Any],
    change: Callable[[QuerySet[Any]], object] = QuerySet.delete,
    at_once: int | None = None,
) -> None:
    """`change` must take the rows that it is given out of `rows`."""
    for some in _some_at_a_time(rows, at_once or ROWS_AT_ONCE):
        with writing():
            change(some.only("pk"))


def _some_at_a_time(rows: QuerySet[Any], at_once: int) -> Iterator[QuerySet[Any]]:
    """The caller takes each lot out of `rows`. Looking for the next lets others have the lock."""
    while pks := list(rows.order_by().values_list("pk", flat=True)[:at_once]):
        yield rows.model._base_manager.filter(pk__in=pks)
