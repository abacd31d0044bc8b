"""Taking a deleted account's name out of the logs that outlive it."""

from dataclasses import replace
from itertools import pairwise

from django.db.models import F, Q

from characters.models import Batch, Entry, User
from characters.services import piecemeal
from characters.services.approvals import APPROVED
from characters.services.locking import writing
from rules.reasons import Reason

HANDED_OVER = "party.handed_over"
NO_ONE = Reason("account.deleted")


def parties_that_name(user: User) -> set[int]:
    """The ids of the parties whose logs may hold the user's name."""
    rows = (user.entries, user.batches, user.approvals, user.losses)
    return {pk for each in rows for pk in each.values_list("party", flat=True).distinct() if pk}


def forget(user: User) -> None:
    """Go by ids, and never by the name alone: several players may have the same one."""
    with writing():
        _forget_hand_overs(user)
        _forget_claims(user)
    for lines in (user.entries.all(), user.batches.all()):
        piecemeal.update(lines, author=None, author_name="")


def _forget_hand_overs(user: User) -> None:
    """A hand-over names whoever made the next one. A party that the user still runs is deleted."""
    hand_overs = Batch.objects.filter(effect_json__title__code=HANDED_OVER).order_by("sequence")
    for party in set(hand_overs.filter(author=user).values_list("party", flat=True)):
        for batch, following in pairwise(hand_overs.filter(party=party)):
            if following.author_id == user.pk:
                _retitle(batch, Reason(HANDED_OVER, name=NO_ONE))


def _forget_claims(user: User) -> None:
    for approval in user.approvals.all():
        # Undo and Redo quote the approval's title in their own.
        since = Batch.objects.filter(party=approval.party_id, sequence__gte=approval.sequence)
        for batch in since.filter(effect_json__icontains=APPROVED):
            _retitle(batch, _without_claimant(batch.effect.title, approval.code))
    for loss in user.losses.all():
        # These went with the character, and so have another author by now.
        moved = Q(character=loss.character_id, author=F("character__owner"))
        if loss.character_id is None:  # it has been deleted, and the party has kept its lines
            moved = Q(party=loss.party_id, author=loss.claimant_id, character__owner=None)
        signed = Entry.objects.filter(sequence__lte=loss.last_entry, author_name=loss.former_name)
        signed.filter(moved).update(author_name="")
    user.losses.update(former_name="")


def _without_claimant(title: Reason, code: str) -> Reason:
    values = {
        name: _without_claimant(value, code) if isinstance(value, Reason) else value
        for name, value in title.values.items()
    }
    if title.code == APPROVED and values["number"] == code:
        values["player"] = NO_ONE
    return Reason(title.code, **values)


def _retitle(batch: Batch, title: Reason) -> None:
    batch.effect_json = replace(batch.effect, title=title).dump()
    batch.save(update_fields=["effect_json"])
