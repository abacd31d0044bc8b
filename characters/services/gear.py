"""Editing gear. Dropping and picking up are steps, and are not here."""

from collections.abc import Container, Sequence
from fractions import Fraction
from typing import TypedDict
from uuid import UUID

from django.shortcuts import get_object_or_404

from characters.models import Character, Item, User
from characters.services.edits import editing
from characters.services.receipts import idempotent
from characters.site_names import UNLISTED_GEAR, in_readers_language
from rules.gear import MAX_ITEMS, Gear, ItemDetails, Packed, Role
from rules.gear_lists.rows import Row, check


class Marks(TypedDict, total=False):
    """What is left out stays as it is."""

    role: Role | None
    at_home: bool


@idempotent
def save_item(
    user: User,
    pk: int,
    item_pk: int | None,
    details: ItemDetails,
    *,
    inside: int | None = None,
    marks: Marks | None = None,
    replacing_lump: bool = False,
    key: UUID | None = None,
) -> Character:
    """`replacing_lump` also deletes any "Unlisted gear", as part of the same change."""
    with editing(user, pk) as character:
        lumps = [each.item.key for each in lumps_in(character.adventurer.gear) if replacing_lump]
        if item_pk is not None:
            item = get_object_or_404(character.items, pk=item_pk)
        else:
            item = Item(character=character, key=key)
        item.name, item.load, item.count = details.name, details.load, details.count
        item.inside_id = inside
        _mark(item, marks or {})
        character.adventurer.gear.holding(item.for_rules())  # refuses a nesting that cannot be
        item.save()
        for lump in lumps:
            _delete(character, int(lump))
    return character


def lumps_in(gear: Gear) -> list[Packed]:
    """The items that the site made of a total load, in any language. A container is none."""
    empty = (each for each in gear.packed.values() if not each.contents)
    return [each for each in empty if in_readers_language(each.item.name) == str(UNLISTED_GEAR)]


@idempotent
def answer_suggestion(
    user: User, pk: int, item_pk: int, role: Role | None, *, key: UUID | None = None
) -> Character:
    """With no `role` the answer is no. An item that has got a role meanwhile keeps it."""
    with editing(user, pk) as character:
        character.adventurer.gear.find(str(item_pk))  # refuses one that is gone
        unmarked = character.items.filter(pk=item_pk, role="")
        unmarked.update(role=role or "", role_declined=role is None)
    return character


def delete_item(user: User, pk: int, item_pk: int) -> Character:
    """What was in the item takes its place, and is still dropped or at home if the item was."""
    with editing(user, pk) as character:
        _delete(character, item_pk)
    return character


def _mark(item: Item, marks: Marks) -> None:
    item.at_home = marks.get("at_home", item.at_home)
    if (role := marks.get("role", item.role) or "") != item.role:
        # Whoever takes a role away has answered the suggestion of one.
        item.role, item.role_declined = role, not role


def _delete(character: Character, item_pk: int) -> None:
    if item := character.items.filter(pk=item_pk).first():
        if item.dropped:
            item.contents.filter(dropped=False).update(dropped=True, taken_off=item.taken_off)
        if item.at_home:
            item.contents.update(at_home=True)
        item.contents.update(inside=item.inside_id)
        item.delete()


@idempotent
def add_list(
    user: User,
    pk: int,
    rows: Sequence[Row],
    *,
    replacing: bool,
    replacing_unlisted: bool = False,
    key: UUID | None = None,
) -> bool:
    """False, with nothing changed, if any row has a fault."""
    with editing(user, pk) as character:
        present = character.adventurer.gear
        kept = kept_by_import(present, replacing=replacing, replacing_unlisted=replacing_unlisted)
        gear = check(rows, kept).gear
        if gear is None:
            return False
        if gone := present.items.keys() - kept.items.keys():
            replaced = character.items.filter(pk__in=gone)
            replaced.update(inside=None)
            replaced.delete()
        insert_all(character, gear, stored=kept.items)
    return True


def kept_by_import(gear: Gear, *, replacing: bool, replacing_unlisted: bool) -> Gear:
    """What a list is added to."""
    if replacing:
        return Gear()
    lumps = [each.item for each in lumps_in(gear) if replacing_unlisted]
    return Gear(item for item in gear.items.values() if item not in lumps)


def insert_all(character: Character, gear: Gear, stored: Container[str] = ()) -> dict[str, Item]:
    """Insert the items whose item keys are not in `stored`. The caller holds the lock.

    Returns the new rows by their item keys in `gear`.
    """
    ids = {key: int(key) for key in gear.items if key in stored}
    rows = Item.objects.insert(gear, gear.items.keys() - ids.keys(), ids, character=character)
    character.forget_adventurer()
    return rows


def familiar_items(user: User, system_key: str) -> dict[str, Fraction]:
    """The loads of the items that the user has written down before, the newest winning."""
    items = Item.objects.filter(character__owner=user, character__system_key=system_key)
    return dict(list(items.order_by("-pk").values_list("name", "load")[:MAX_ITEMS])[::-1])
