from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import count, islice
from uuid import UUID

from django.http import Http404
from django.shortcuts import get_object_or_404

from characters.models import Character, Party, User
from characters.models.batch import Comings
from characters.models.character import members_of
from characters.services import batch_limits, batches, characters, fights, npc_groups
from characters.services.batches import Action, Scene
from characters.services.caretakers import clearing_afterwards
from characters.services.characters import Draft
from characters.services.locking import lock_characters, locked_character, locked_party, publish
from characters.services.receipts import idempotent
from rules.reasons import Reason, Refused
from rules.schema import MAX_NAME


@idempotent
def add(
    gm: User,
    pk: int,
    draft: Draft,
    number: int,
    *,
    hidden: bool,
    key: UUID | None = None,
    group_pk: int | None = None,
    undoable: bool = False,
    travels_as: str = "",
) -> Party:
    """Several make a new group, unless one is named. They join any fight that it is not out of.

    Companions are in no group, and a beast joins no fight. With `undoable`, the party's log gets a
    line whose Undo takes them away again.
    """
    if travels_as and group_pk:
        raise Refused(Reason("companion.no_group"), "group")
    batch_limits.check_new_belongings(number * (len(draft.all_gear.items) + len(draft.skills)))
    with locked_party(gm, pk) as party:
        members = lock_characters(party) if undoable or party.table.fight else []
        group = get_object_or_404(party.groups, pk=group_pk) if group_pk else None
        on_board = party.characters.exclude(npc=True, archived=True)
        taken = set(on_board.values_list("name", flat=True))
        alone = number == 1 and not {draft.name, f"{draft.name} 1"} & taken
        names = [draft.name] if alone else list(islice(_numbered(draft.name, taken), number))
        if group is None and number > 1 and not travels_as:
            has_namesake = on_board.filter(group__name=draft.name).exists()
            group = party.groups.create(name=_range_of(names) if has_namesake else draft.name)
        new = [
            characters.insert(
                replace(draft, name=name),
                owner=None,
                party=party,
                key=None,
                npc=True,
                hidden=hidden,
                group=group,
                travels_as=travels_as,
            )
            for name in names
        ]
        if undoable or (party.table.fight and not new[0].is_beast):
            scene = Scene(party, members + members_of(party, [npc.pk for npc in new]))
            batches.carry_out(scene, gm, _arrival(scene, new, undoable=undoable))
    return party


def set_hidden(gm: User, pk: int, *, hidden: bool) -> Character:
    with locked_character(gm, pk) as character:
        if not character.npc:
            raise Http404
        character.hidden = hidden
        character.save(update_fields=["hidden"])
        publish(character.party, [character], secret=False)
    return character


def clear_away(gm: User, pk: int, npc_pks: Collection[int]) -> Party:
    """Deletes them, but no companion who is on the board."""
    with clearing_afterwards(), locked_party(gm, pk) as party:
        chosen = (each for each in lock_characters(party) if each.pk in npc_pks)
        characters.remove_all([each for each in chosen if each.is_foe or each.is_put_away], gm)
    return party


def _arrival(scene: Scene, new: list[Character], *, undoable: bool) -> Action:
    table, pks = scene.party.table, tuple(npc.pk for npc in new)
    title = Reason("npcs.added", names=npc_groups.names_of(new))
    action = Action(title, table)
    in_group = [c for c in scene.present if c.group and c.group == new[0].group and c not in new]
    stays_out = new[0].is_beast or (in_group and not any(each.fight for each in in_group))
    if table.fight and not stays_out:
        action = fights.set_fighters(scene, [*table.fight.fighters, *pks])
    return replace(action, title=title, comings=Comings(pks)) if undoable else action


def _range_of(names: list[str]) -> str:
    """Such as "Orc 5–8", for a group that must be told from an earlier one."""
    last = f"–{names[-1].split()[-1]}"
    return names[0][: MAX_NAME - len(last)] + last


def _numbered(name: str, taken: set[str]) -> Iterator[str]:
    names = (f"{name[: MAX_NAME - 4]} {number}" for number in count(1))
    return (name for name in names if name not in taken)
