"""NPCs who travel with the party."""

from django.http import Http404

from characters import access
from characters.models import Character, User
from characters.services import npc_groups
from characters.services.locking import changing_character, writing


def set_travels_as(gm: User, pk: int, travels_as: str) -> Character:
    """Make an NPC a follower or a beast or, with "", a foe again.

    A companion leaves its group, so that nothing done to a group can reach it. One that was put
    away is brought back. Whether it is hidden, absent or fighting does not change.
    """
    with writing():
        with changing_character(gm, pk) as npc:
            party = npc.party
            if not npc.npc or party is None:
                raise Http404
            npc.travels_as = travels_as
            if npc.is_companion:
                npc.group = None
            npc.save(update_fields=["travels_as", "group"])
            party.groups.filter(members=None).delete()
        if npc.is_companion and npc.is_put_away:
            npc_groups.put_away(gm, party.pk, [pk], away=False)
            return access.character(gm, pk)
    return npc
