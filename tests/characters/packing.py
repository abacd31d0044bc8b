"""A character with a marked pack and armour."""

from characters.models import Item
from tests.cast import stored


def equip(character):
    """A load of 24, which is 14 without the pack and 4 without the armour too. By name."""
    rows = {}
    for name, load, role, inside in (
        ("Axe", 4, "", None),
        ("Mail", 8, "armour", None),
        ("Helm", 2, "armour", None),
        ("Backpack", 1, "pack", None),
        ("Tent", 9, "", "Backpack"),
    ):
        rows[name] = Item.objects.create(
            character=character, name=name, load=load, role=role, inside=rows.get(inside)
        )
    return rows


def load(character):
    return stored(character).sheet.carried


def holds(character):
    """Of what is not held, by name."""
    items = stored(character).adventurer.gear.items.values()
    return {item.name: item.hold for item in items if item.dropped}
