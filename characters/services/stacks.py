"""Changing how many there are of an item, and which container it is in."""

from dataclasses import replace
from uuid import UUID

from characters.models import Character, User
from characters.services.edits import editing
from characters.services.receipts import idempotent
from rules.gear import MAX_COUNT
from rules.reasons import Reason, Refused


@idempotent
def change_count(
    user: User, pk: int, item_pk: int, by: int, *, key: UUID | None = None
) -> Character:
    """It takes a difference, so that two phones never overwrite each other."""
    with editing(user, pk) as character:
        item = character.adventurer.gear.find(str(item_pk))
        if item.count + by < 0:
            raise Refused(Reason("gear.too_few", item=item.name, count=item.count), "count")
        if item.count + by > MAX_COUNT:
            raise Refused(Reason("gear.stack_full", item=item.name, most=MAX_COUNT), "count")
        character.items.filter(pk=item_pk).update(count=item.count + by, was_counted=True)
    return character


@idempotent
def put_in(
    user: User, pk: int, item_pk: int, inside: int | None, *, key: UUID | None = None
) -> Character:
    with editing(user, pk) as character:
        gear = character.adventurer.gear
        container = str(inside) if inside else None
        gear.holding(replace(gear.find(str(item_pk)), inside=container))  # refuses a bad nesting
        character.items.filter(pk=item_pk).update(inside=inside)
    return character
