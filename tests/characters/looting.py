"""A pile to take from, and what each holder then has."""

from collections import Counter
from fractions import Fraction

from characters.models import Item, Party


def lay(holder, name, count=1, load=1, **columns):
    """An item in a party's pile, or on a character."""
    whose = {"party_pile" if isinstance(holder, Party) else "character": holder}
    return Item.objects.create(name=name, count=count, load=Fraction(load), **whose, **columns)


def has(holder):
    items = holder.pile_items if isinstance(holder, Party) else holder.items
    counts = Counter()
    for name, count in items.values_list("name", "count"):
        counts[name] += count
    return dict(counts)


def gear_of(party, query=""):
    return f"/parties/{party.pk}/gear/{query}"
