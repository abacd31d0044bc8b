"""Taking a character that the GM prepared, or getting one's own back on a new phone."""

from django.shortcuts import get_object_or_404

from characters import access
from characters.models import Character, Claim, Party, User
from characters.services import allowances
from characters.services.locking import locked_party, publish, recheck_access
from characters.services.membership import invited
from rules.reasons import Reason, Refused


def claim(player: User, invitation: str, pk: int, *, as_prepared: bool = False) -> Character:
    """A character with no player is theirs at once. For a guest's, the GM must agree."""
    with invited(invitation) as party:
        character = get_object_or_404(party.characters.select_for_update(), pk=pk, npc=False)
        if character.owner_id == player.pk:
            return character
        if as_prepared and character.owner_id:
            raise Refused(Reason("claim.too_late", name=character.name))
        _check(character, party)
        if character.owner_id is None:
            _give(character, player, party)
        else:
            Claim.objects.get_or_create(character=character, user=player)
            publish(party, secret=True)
    return character


def answer(gm: User, party_pk: int, claim_pk: int, *, approved: bool) -> Party:
    with locked_party(gm, party_pk) as party:
        asked = Claim.objects.in_party(party).filter(pk=claim_pk).first()
        if asked and approved:
            character = party.characters.select_for_update().get(pk=asked.character_id)
            _check(character, party)  # its guest may have set a password since
            _give(character, asked.user, party)
        elif asked:
            asked.delete()
            publish(party, secret=True)
    return party


def _check(character: Character, party: Party) -> None:
    if not access.may_be_claimed(character, party):
        raise Refused(Reason("claim.refused", name=character.name))


def _give(character: Character, player: User, party: Party) -> None:
    allowances.check_room_for_character(player, None)
    character.owner = player
    character.save(update_fields=["owner"])
    character.claims.all().delete()
    recheck_access(party, [character])
    publish(party, [character])
