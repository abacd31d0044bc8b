"""What the GM does with several NPCs at once."""

from collections.abc import Collection, Sequence

from django.http import Http404
from django.shortcuts import get_object_or_404

from characters.models import Character, Party, User
from characters.models.batch import Comings
from characters.services import batches, fights
from characters.services.batches import Action, Scene
from characters.services.locking import lock_members, locked_character, locked_party, publish
from rules.reasons import Reason, Refused


def set_hidden(gm: User, pk: int, npc_pks: Collection[int], *, hidden: bool) -> Party:
    with locked_party(gm, pk) as party:
        npcs = [each for each in lock_members(party).filter(npc=True) if each.pk in npc_pks]
        if changed := [each for each in npcs if each.hidden != hidden]:
            party.characters.filter(pk__in=[each.pk for each in changed]).update(hidden=hidden)
            publish(party, changed, secret=False)
    return party


def joining_fight(scene: Scene, npc_pks: Collection[int]) -> Action:
    """Whoever is down stays out."""
    if scene.party.table.fight is None:
        raise Refused(Reason("fight.none"))
    newcomers = [each.pk for each in scene.among(npc_pks) if not each.is_down]
    return fights.set_fighters(scene, [*(each.pk for each in scene.fighters), *newcomers])


def put_away(gm: User, pk: int, npc_pks: Collection[int], *, away: bool = True) -> Scene:
    """Off the board, or back on it. Nothing is deleted, Undo reverses it, and companions stay."""

    def decide(scene: Scene) -> Action:
        npcs = [each for each in scene.characters if each.npc and each.pk in npc_pks]
        moving = [each for each in npcs if each.archived != away]
        if away and moving and not (moving := [each for each in moving if each.is_foe]):
            raise Refused(Reason("companion.stays"))
        if not moving:
            raise Refused(Reason("npcs.already_away" if away else "npcs.already_back"))
        title = Reason("npcs.put_away" if away else "npcs.brought_back", names=names_of(moving))
        comings = Comings(tuple(each.pk for each in moving), away)
        return Action(title, scene.party.table, comings=comings)

    return batches.run(gm, pk, decide)


def move_to(gm: User, pk: int, group_pk: int | None, *, new_name: str = "") -> Character:
    """Into one of the party's groups, into a new one, or out of any."""
    with locked_character(gm, pk) as npc:
        party = npc.party
        if not npc.npc or party is None:
            raise Http404
        if npc.is_companion:
            raise Refused(Reason("companion.no_group"))
        if new_name:
            npc.group = party.groups.create(name=new_name)
        else:
            npc.group = get_object_or_404(party.groups, pk=group_pk) if group_pk else None
        npc.save(update_fields=["group"])
        party.groups.filter(members=None).delete()
        publish(party, [npc], secret=True)
    return npc


def rename_group_of(gm: User, pk: int, name: str) -> Character:
    """Its members keep their own names, which are all that players see."""
    with locked_character(gm, pk) as npc:
        if npc.group is None:
            raise Http404
        npc.group.name = name
        npc.group.save(update_fields=["name"])
        publish(npc.party, [npc], secret=True)
    return npc


def together(npcs: Sequence[Character]) -> list[list[Character]]:
    """Each group's members, and each NPC who is in none alone."""
    sets: dict[tuple[int | None, int | None], list[Character]] = {}
    for npc in npcs:
        sets.setdefault((npc.group_id, None if npc.group_id else npc.pk), []).append(npc)
    return list(sets.values())


def names_of(npcs: Sequence[Character]) -> str:
    """Such as "Orc × 4, Mule"."""
    return ", ".join(
        f"{first.group.name} × {1 + len(others)}" if first.group and others else first.name
        for first, *others in together(npcs)
    )
