"""Starting, renaming and deleting a party."""

from uuid import UUID

from characters.models import Party, User
from characters.services import membership
from characters.services.locking import lock_characters, locked_party, publish, writing
from rules.system import AnySystem


def start(gm: User, name: str, system: AnySystem, *, key: UUID | None = None) -> Party:
    with writing():
        if key and (started := gm.parties.filter(key=key).first()):
            return started
        return Party.objects.create(gm=gm, name=name, system_key=system.key, key=key)


def rename(gm: User, pk: int, name: str) -> Party:
    with locked_party(gm, pk) as party:
        party.name = name
        party.save(update_fields=["name"])
        publish(party, lock_characters(party))
    return party


def delete(gm: User, pk: int) -> None:
    """Players keep their characters. Those that have no player go with the party."""
    with locked_party(gm, pk) as party:
        for character in lock_characters(party):
            if character.owner_id is None:
                character.delete()
            else:
                membership.send_home(character, gm, party)
        party.delete()
