"""Taking a character that the GM prepared, or getting one's own back on a new phone."""

from django.http import Http404
from django.shortcuts import get_object_or_404

from characters import access
from characters.models import Character, Claim, Notice, Party, User
from characters.services import approvals, claim_endings, notices
from characters.services.locking import locked_party, publish, writing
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
        if why := access.claim_refusal(character, party, player):
            raise Refused(why)
        if character.owner_id is None:
            approvals.give_unowned(party, character, player)
        else:
            _ask(party, character, player)
    return character


def claim_back(player: User, pk: int) -> Character:
    """Ask for a character that the player lost to someone else's claim."""
    with writing():
        party = Party.objects.select_for_update(of=["self"]).filter(characters=pk).first()
        character = get_object_or_404(Character, pk=pk)
        if character.owner_id == player.pk:
            return character
        if party is None or not access.may_claim_back(player, pk):
            raise Http404
        _ask(party, character, player)
    return character


def answer(gm: User, party_pk: int, claim_pk: int, *, approved: bool) -> Party:
    """Approving a claim that has ended is refused, with the reason why it ended."""
    with locked_party(gm, party_pk) as party:
        claim_endings.end_the_hopeless(party, gm)
        asked = Claim.objects.in_party(party).filter(pk=claim_pk).first()
        if asked and approved:
            approvals.approve(party, gm, asked)
        elif asked:
            claim_endings.drop(party, asked, Reason("claim.declined", name=asked.character.name))
            publish(party, secret=True)
    # Outside the transaction, so that a claim which was found to be hopeless stays ended.
    if approved and (ended := gm.notices.all().about(Notice.Subject.CLAIM, claim_pk).first()):
        raise Refused(ended.reason)
    return party


def _ask(party: Party, character: Character, player: User) -> None:
    Claim.objects.get_or_create(character=character, user=player)
    # Any other ending overwrites this. A deleted character takes its claims along without a word.
    deleted = Reason("claim.deleted", name=character.name)
    notices.leave_word(player, deleted, Notice.Subject.OWN_CLAIM, character.pk)
    publish(party, secret=True)
