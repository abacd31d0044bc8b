"""Joining and leaving a party."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.shortcuts import get_object_or_404

from characters import access
from characters.models import Character, Entry, Party, User
from characters.services import allowances, characters, log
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
        allowances.check_room_for_character(None, party)
        _move(character, player, party, to=party)
    return character


def join_with_new(
    player: User, invitation: str, draft: characters.Draft, *, key: UUID | None = None
) -> Character:
    with invited(invitation) as party:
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
        for character in lock_characters(party):
            if character.owner_id == player_pk:
                send_home(character, gm, party)


def send_home(character: Character, author: User, party: Party) -> None:
    """Take a character out of its party. The caller holds the locks."""
    _move(character, author, party, to=None)


def _move(character: Character, author: User, party: Party, *, to: Party | None) -> None:
    before = character.adventurer
    character.party, character.absent, character.house_rules_json = to, False, {}
    character.save(update_fields=["party", "absent", "house_rules_json"])
    character.claims.all().delete()
    character.forget_adventurer()  # other house rules apply from now on
    title = Reason("log.joined" if to else "log.left", party=party.name)
    after = character.adventurer
    # The entry has no undo target, and so Undo stops here.
    effect = before.effect_of_becoming(after, title)
    log.append(character, author, Entry.Kind.PARTY, after, effect, party=party)
    recheck_access(party, [character])
    publish(party, [character])
