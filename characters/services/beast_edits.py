"""Correcting an entry of a bestiary. NPCs that were made from it stay as they are."""

from django.shortcuts import get_object_or_404

from characters.models import Beast, User
from characters.services import bestiary
from characters.services.characters import Draft
from characters.services.locking import lock_user, writing
from rules.gear import ItemDetails
from rules.reasons import Reason, Refused


def correct(gm: User, pk: int, draft: Draft, *, seen: str = "") -> Beast:
    """`seen` is the digest of the entry that the GM started from.

    The draft has a load and no listed gear. The entry keeps its own gear if that gives this load.
    """
    with writing():
        lock_user(gm)
        beast = get_object_or_404(gm.beasts, pk=pk)
        if seen and seen != beast.digest:
            raise Refused(Reason("beast.overtaken"))
        if (draft.load or 0) != bestiary.draft_of(beast).all_gear.carried_load:
            items = draft.all_gear.items.values()
            beast.gear_json = [ItemDetails(name=each.name, load=each.load).dump() for each in items]
        beast.name, beast.notes, beast.stat_block = draft.name, draft.notes, draft.stat_block
        beast.characteristics_json = draft.characteristics.dump()
        beast.skills_json = [skill.dump() for skill in draft.skills]
        beast.save()
    return beast
