"""Starting a party, and the GM's housekeeping."""

from uuid import UUID

from django.shortcuts import get_object_or_404

from characters.models import Claim, Party, User
from characters.models.party import new_invitation
from characters.services import (
    allowances,
    batches,
    caretakers,
    characters,
    claim_endings,
    membership,
    notices,
    stubs,
)
from characters.services.caretakers import clearing_afterwards
from characters.services.locking import (
    lock_characters,
    lock_members,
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
        members = lock_characters(party)
        party.name = name
        party.save(update_fields=["name"])
        publish(party, members)
    return party


def reset_invitation(gm: User, pk: int, *, is_open: bool) -> Party:
    """The old link stops working, and so do the claims that were made through it."""
    with locked_party(gm, pk) as party:
        party.invitation, party.invitation_open = new_invitation(), is_open
        party.save(update_fields=["invitation", "invitation_open"])
        publish(party, secret=True)
        why = "claim.link_renewed" if is_open else "claim.link_closed"
        claim_endings.end(party, gm, Claim.objects.in_party(party), why)
    return party


def hand_over(gm: User, pk: int, player_pk: int, *, needs_password: bool = False) -> Party:
    """With `needs_password`, a guest is only asked to set one, and the party keeps its GM."""
    with locked_party(gm, pk) as party:
        members = lock_characters(party)
        player = get_object_or_404(party.players, pk=player_pk)
        allowances.check_room_to_take_over(player, party)
        theirs = [each for each in members if each.owner_id == player.pk]
        if needs_password and player.is_guest:
            publish(party, theirs)
            notices.tell(player, Reason("notice.set_password"), party, theirs)
            return party
        party.gm = player
        party.gm_since = party.version
        party.save(update_fields=["gm", "gm_since"])
        effect = Effect(Reason("party.handed_over", name=party.gm.display_name))
        batches.append(party, gm, effect, party.table, undo_target=None)
        recheck_access(party, members)
        publish(party, members, secret=False)
        notices.welcome(player, party, members)
        notices.tell(player, Reason("notice.now_gm", party=party.name), party, theirs)
        notices.tell(gm, Reason("notice.handed_over", party=party.name), party, members)
        claim_endings.end_the_hopeless(party, gm)
    return party


def delete(gm: User, pk: int) -> None:
    """Players keep their characters. Those that have no player go with the party."""
    with clearing_afterwards(), locked_party(gm, pk) as party:
        told = Reason("notice.party_deleted", party=party.name)
        claim_endings.end(party, gm, Claim.objects.in_party(party), "claim.party_deleted")
        members = lock_members(party)
        ownerless = list(members.filter(owner=None).defer("notes", "stat_block"))
        for character in members.exclude(owner=None).as_members_of(party):
            membership.send_home(character, gm, party, told=told)
        publish(party)  # a large request that is under way must not write to it
        characters.remove_all(stubs.with_lines_elsewhere(ownerless, party), None)
        recheck_access(party, ownerless)
        party.gm, party.invitation_open = caretakers.appoint(), False
        party.invitation = new_invitation()
        party.save(update_fields=["gm", "invitation", "invitation_open"])
