"""Ways to lay out gear, and to see who has what."""

from collections import Counter
from fractions import Fraction

from characters.models import Character, Item


def stock(holder, name, load=1, count=1, **columns):
    """An item that was there before the log began. `holder` is a character or a party."""
    owner = {"character" if isinstance(holder, Character) else "party_pile": holder}
    return Item.objects.create(name=name, load=Fraction(load), count=count, **owner, **columns)


def items_of(holder):
    return holder.items if isinstance(holder, Character) else holder.pile_items


def has(holder):
    """Each item's name and count, oldest first."""
    return list(items_of(holder).values_list("name", "count"))


def rows_of(holder):
    """All that is stored of each item, for checking that Undo restores it exactly."""
    return [item.for_rules() for item in items_of(holder).all()]


def in_the_party(party):
    """How many there are of each kind of item, whoever holds them."""
    items = Item.objects.filter(character__party=party) | party.pile_items.all()
    held = Counter()
    for item in items:
        held[item.name.casefold(), item.load] += item.count
    return held
