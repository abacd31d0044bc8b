"""Starting a party, and the GM's housekeeping."""

from uuid import UUID

from django.shortcuts import get_object_or_404

from characters.models import Claim, Party, User
from characters.models.party import new_invitation
from characters.services import allowances, batches, characters, membership
from characters.services.locking import (
    lock_characters,
    lock_user,
    locked_party,
    publish,
    recheck_access,
    writing,
)
from characters.services.receipts import idempotent
from rules.effect import Effect
from rules.reasons import Reason
from rules.system import AnySystem


@idempotent
def start(gm: User, name: str, system: AnySystem, *, key: UUID | None = None) -> Party:
    with writing():
        lock_user(gm)
        allowances.check_room_for_party(gm)
        return Party.objects.create(gm=gm, name=name, system_key=system.key, key=key)


def rename(gm: User, pk: int, name: str) -> Party:
    with locked_party(gm, pk) as party:
        party.name = name
        party.save(update_fields=["name"])
        publish(party, lock_characters(party))
    return party


def reset_invitation(gm: User, pk: int, *, is_open: bool) -> Party:
    """The old link stops working, and so do the claims that were made through it."""
    with locked_party(gm, pk) as party:
        party.invitation, party.invitation_open = new_invitation(), is_open
        party.save(update_fields=["invitation", "invitation_open"])
        Claim.objects.in_party(party).delete()
        publish(party, secret=True)
    return party


def hand_over(gm: User, pk: int, player_pk: int) -> Party:
    with locked_party(gm, pk) as party:
        members = lock_characters(party)
        party.gm = get_object_or_404(party.players, pk=player_pk)
        allowances.check_room_for_party(party.gm)
        party.gm_since = party.version
        party.save(update_fields=["gm", "gm_since"])
        effect = Effect(Reason("party.handed_over", name=party.gm.display_name))
        batches.append(party, gm, effect, party.table, undo_target=None)
        recheck_access(party, members)
        publish(party, members, secret=False)
    return party


def delete(gm: User, pk: int) -> None:
    """Players keep their characters. Those that have no player go with the party."""
    with locked_party(gm, pk) as party:
        for character in lock_characters(party):
            if character.owner_id is None:
                characters.remove(character)
            else:
                membership.send_home(character, gm, party)
        recheck_access(party)
        party.delete()
