"""A GM's stock of NPCs, which all their parties of one game system share."""

from dataclasses import replace
from typing import Any

from django.http import Http404

from characters import access
from characters.models import Beast, User
from characters.services import allowances
from characters.services.characters import Draft, draft_from
from characters.services.locking import lock_user, writing
from rules.gear import Gear, Item, ItemDetails

KEPT_MARKS = ("role", "at_home", "role_declined")


def add(gm: User, draft: Draft) -> Beast:
    """One that is there already, just as it is, is not added again."""
    beast = entry_for(gm, draft)
    with writing():
        lock_user(gm)
        for namesake in gm.beasts.filter(system_key=beast.system_key, name=beast.name):
            if namesake.digest == beast.digest:
                return namesake
        allowances.check_room_for_beasts(gm, 1)
        beast.save()
    return beast


def entry_for(owner: User, draft: Draft) -> Beast:
    """An unsaved row."""
    return Beast(
        owner=owner,
        system_key=draft.system.key,
        name=draft.name,
        characteristics_json=draft.characteristics.dump(),
        gear_json=_dump_gear(draft.all_gear),
        skills_json=[skill.dump() for skill in draft.skills],
        notes=draft.notes,
        stat_block=draft.stat_block,
    )


def add_npc(gm: User, pk: int) -> Beast:
    """As it would be when fresh, and without the number that its group gave it."""
    npc = access.character(gm, pk)
    if not npc.npc:
        raise Http404
    name = npc.name_and_number[0] if npc.group_id else npc.name
    return add(gm, replace(draft_from(npc), name=name))


def delete(gm: User, pk: int) -> None:
    with writing():
        gm.beasts.filter(pk=pk).delete()


def draft_of(beast: Beast) -> Draft:
    system = beast.system
    return Draft(
        beast.name,
        system,
        system.characteristics.parse(beast.characteristics_json),
        gear=Gear(_item(place, each) for place, each in enumerate(beast.gear_json, start=1)),
        skills=tuple(system.skill.parse(each) for each in beast.skills_json),
        notes=beast.notes,
        stat_block=beast.stat_block,
    )


def _dump_gear(gear: Gear) -> list[dict[str, Any]]:
    """With nothing dropped."""
    items = [packed.item for packed in gear.packed.values()]
    places = {item.key: place for place, item in enumerate(items, start=1)}
    return [
        ItemDetails(name=item.name, load=item.load, count=item.count).dump()
        | ({"inside": places[item.inside]} if item.inside else {})
        | {name: value for name in KEPT_MARKS if (value := getattr(item, name))}
        for item in items
    ]


def _item(place: int, stored: dict[str, Any]) -> Item:
    details = ItemDetails.read({name: stored[name] for name in ItemDetails.model_fields})
    inside = str(stored["inside"]) if "inside" in stored else None
    marks = {name: stored[name] for name in KEPT_MARKS if name in stored}
    return Item(str(place), details.name, details.load, details.count, inside, **marks)
