"""Ending claims that can no longer succeed, with the reason for both sides.

The caller holds the party's lock.
"""

from collections.abc import Iterable

from characters import access
from characters.models import Claim, Notice, Party, User
from characters.services import batches, notices
from characters.services.locking import publish
from rules.effect import Effect
from rules.reasons import Reason


def end(party: Party, author: User, claims: Iterable[Claim], code: str) -> None:
    """`code` names a message that takes the character's `name`."""
    for claim in list(claims):
        _end(party, author, claim, Reason(code, name=claim.character.name))


def end_the_hopeless(party: Party, author: User) -> None:
    """After a change to who owns a character, who has a password, or who is the GM."""
    for claim in Claim.objects.in_party(party).select_related("character__owner", "user"):
        if why := access.claim_refusal(claim.character, party, claim.user):
            _end(party, author, claim, why)


def drop(party: Party, claim: Claim, why: Reason) -> Reason:
    """End a claim without a line in the party's log. Returns what the GM is told."""
    ended = Reason("claim.ended", number=claim.code, why=why)
    notices.leave_word(claim.user, why, Notice.Subject.OWN_CLAIM, claim.character_id)
    notices.leave_word(party.gm, ended, Notice.Subject.CLAIM, claim.pk)
    claim.delete()
    return ended


def _end(party: Party, author: User, claim: Claim, why: Reason) -> None:
    batches.append(party, author, Effect(drop(party, claim, why)), party.table)
    publish(party, secret=True)  # for each, since a version of the party holds one batch
