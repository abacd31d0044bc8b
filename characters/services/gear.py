"""Editing gear. Dropping and picking up are steps, and are not here."""

from collections.abc import Iterable
from uuid import UUID

from django.shortcuts import get_object_or_404

from characters.models import Character, Item, User
from characters.services.locking import changing_character
from rules.gear import Gear, ItemDetails, Packed


def save_item(
    user: User,
    pk: int,
    item_pk: int | None,
    details: ItemDetails,
    *,
    inside: int | None = None,
    key: UUID | None = None,
) -> Character:
    with changing_character(user, pk) as character:
        if item_pk is not None:
            item = get_object_or_404(character.items, pk=item_pk)
        elif key and character.items.filter(key=key).exists():
            return character
        else:
            item = Item(character=character, key=key)
        item.name, item.load, item.count = details.name, details.load, details.count
        item.inside_id = inside
        character.adventurer.gear.holding(item.for_rules())  # refuses a nesting that cannot be
        item.save()
        character.forget_adventurer()
    return character


def delete_item(user: User, pk: int, item_pk: int) -> Character:
    """What was in the item takes its place, and is still dropped if the item was."""
    with changing_character(user, pk) as character:
        if item := character.items.filter(pk=item_pk).first():
            if item.dropped:
                item.contents.update(dropped=True)
            item.contents.update(inside=item.inside_id)
            item.delete()
    return character


def insert_all(character: Character, gear: Gear) -> dict[str, Item]:
    """Add checked gear, and give the new rows by their keys in it. The caller holds the lock."""
    rows: dict[str, Item] = {}
    level: Iterable[Packed] = gear.outermost
    # A level at a time, since contents need the ids of their containers.
    while level:
        new = {
            packed.item.key: Item(
                character=character,
                name=packed.item.name,
                load=packed.item.load,
                count=packed.item.count,
                inside=None if packed.item.inside is None else rows[packed.item.inside],
                dropped=packed.item.dropped,
            )
            for packed in level
        }
        Item.objects.bulk_create(new.values())
        rows |= new
        level = [inner for packed in level for inner in packed.contents]
    character.forget_adventurer()
    return rows
