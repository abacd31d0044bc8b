"""Joining and leaving a party."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from uuid import UUID

from django.shortcuts import get_object_or_404

from characters import access
from characters.models import Character, Claim, Entry, Party, User
from characters.services import allowances, calendar, characters, claim_endings, log, notices
from characters.services.locking import (
    lock_characters,
    locked_character,
    locked_party,
    publish,
    recheck_access,
    writing,
)
from rules.reasons import Reason, Refused


@contextmanager
def invited(invitation: str) -> Iterator[Party]:
    """Lock the party that has this open invitation."""
    with writing():
        yield get_object_or_404(access.invited_to(invitation).select_for_update())


def bring(player: User, invitation: str, pk: int) -> Character:
    with invited(invitation) as party:
        character = get_object_or_404(player.characters.select_for_update(), pk=pk)
        if character.party_id == party.pk:
            return character
        if character.party_id is not None:
            raise Refused(Reason("party.taken", name=character.name))
        if character.system is not party.system:
            raise Refused(Reason("party.other_system"))
        allowances.check_room_in_party(party)
        calendar.bring_to_the_day_of(party, character)
        _move(character, player, party, Reason("log.joined", party=party.name), to=party)
        notices.welcome(player, party)
        notices.welcome(party.gm, party, [character])
    return character


def join_with_new(
    player: User, invitation: str, draft: characters.Draft, *, key: UUID | None = None
) -> Character:
    with invited(invitation) as party:
        notices.welcome(player, party)
        return characters.insert(draft, owner=player, party=party, key=key)


def leave(user: User, pk: int) -> Character:
    with locked_character(user, pk) as character:
        if character.owner_id is None:
            raise Refused(Reason("party.ownerless", name=character.name))
        if character.party:
            send_home(character, user, character.party)
    return character


def remove_player(gm: User, party_pk: int, player_pk: int) -> None:
    with locked_party(gm, party_pk) as party:
        theirs = [each for each in lock_characters(party) if each.owner_id == player_pk]
        told = Reason("notice.removed", party=party.name)
        for character in theirs:
            send_home(character, gm, party, told=told, to_claimants="claim.owner_removed")
        asked = Claim.objects.in_party(party).filter(user=player_pk)
        claim_endings.end(party, gm, asked, "claim.claimant_removed")


def send_home(
    character: Character,
    author: User,
    party: Party,
    *,
    told: Reason | None = None,
    to_claimants: str = "claim.left",
) -> None:
    """Take a character out of its party. The caller holds the locks.

    Its player is `told` why, and anyone who has claimed it gets the message `to_claimants`.
    """
    _move(character, author, party, Reason("log.left", party=party.name), to=None)
    claim_endings.end(party, author, character.claims.all(), to_claimants)
    left = Reason("notice.left", name=character.name, party=party.name)
    notices.tell(party.gm, left, None, [character])
    if character.owner == author:
        notices.tell(author, left, party)
    elif character.owner:
        taken_out = Reason("notice.taken_out", name=character.name, party=party.name)
        notices.tell(character.owner, told or taken_out, party, [character])


def _move(
    character: Character, author: User, party: Party, title: Reason, *, to: Party | None
) -> None:
    before = character.adventurer
    character.party, character.absent, character.house_rules_json = to, False, {}
    character.save(update_fields=["party", "absent", "house_rules_json"])
    after = character.adventurer = replace(before, house_rules=character.house_rules)
    # The entry has no undo target, and so Undo stops here.
    effect = before.effect_of_becoming(after, title)
    log.append(character, author, Entry.Kind.PARTY, after, effect, party=party)
    recheck_access(party, [character])
    publish(party, [character])
