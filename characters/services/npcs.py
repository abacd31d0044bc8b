from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import count, islice
from uuid import UUID

from django.http import Http404

from characters.models import Character, Party, User
from characters.services import batches, characters, fights
from characters.services.batches import Scene
from characters.services.characters import Draft
from characters.services.locking import lock_characters, locked_character, locked_party, publish
from characters.services.receipts import idempotent
from rules.schema import MAX_NAME


@idempotent
def add(
    gm: User, pk: int, draft: Draft, number: int, *, hidden: bool, key: UUID | None = None
) -> Party:
    """They join the fight, if one is going on."""
    with locked_party(gm, pk) as party:
        taken = set(party.characters.values_list("name", flat=True))
        alone = number == 1 and not {draft.name, f"{draft.name} 1"} & taken
        new = []
        for name in [draft.name] if alone else islice(_numbered(draft.name, taken), number):
            npc = replace(draft, name=name)
            new.append(
                characters.insert(npc, owner=None, party=party, key=None, npc=True, hidden=hidden)
            )
        if fight := party.table.fight:
            scene = Scene(party, lock_characters(party))
            fighters = [*fight.fighters, *(npc.pk for npc in new)]
            batches.carry_out(scene, gm, fights.set_fighters(scene, fighters))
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
    with locked_party(gm, pk) as party:
        for character in lock_characters(party):
            if character.npc and character.pk in npc_pks:
                characters.remove(character, gm)
    return party


def _numbered(name: str, taken: set[str]) -> Iterator[str]:
    names = (f"{name[: MAX_NAME - 4]} {number}" for number in count(1))
    return (name for name in names if name not in taken)
