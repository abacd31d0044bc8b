"""A character changes hands, with its player's own steps. The caller holds the party's lock."""

from characters import access
from characters.models import Approval, Batch, Character, Claim, Notice, Party, User
from characters.models.entry import EntryQuerySet
from characters.services import allowances, batches, claim_endings, notices
from characters.services.locking import publish, recheck_access
from rules.effect import Effect
from rules.reasons import Reason, Refused

APPROVED = "claim.approved"


def give_unowned(party: Party, character: Character, player: User) -> None:
    """An imported character's steps have no author yet. Those with no name were deleted users'."""
    _steps_by(None, character).exclude(author_name="").update(author=player)
    _change_owner(party, character, player)


def approve(party: Party, gm: User, claim: Claim) -> None:
    character = party.characters.select_for_update().get(pk=claim.character_id)
    claimant = claim.user
    title = Reason(APPROVED, player=claimant.display_name, name=character.name, number=claim.code)
    sequence = party.latest.sequence + 1 if party.latest else 1
    batches.append(party, gm, Effect(title), party.table, undo_target=sequence)
    approval = Approval(
        party=party, sequence=sequence, code=claim.code, character=character, claimant=claimant
    )
    _hand_to_claimant(party, character, claimant, approval)


def take_back(party: Party, approval: Approval) -> None:
    """For the board's Undo. What the claimant has played meanwhile stays in the log."""
    character = _still_with(approval.claimant_id, party, approval)
    former, claimant = approval.former_owner, character.owner
    if former is None or claimant is None:
        raise Refused(Reason("claim.no_account", name=character.name))
    moved = _steps_by(claimant, character).filter(sequence__lte=approval.last_entry)
    moved.exclude(sequence__in=approval.claimants_entries).update(author=former)
    approval.stands = False
    approval.save(update_fields=["stands"])
    _change_owner(party, character, former)
    undone = Reason("notice.approval_undone", name=character.name)
    notices.tell(claimant, undone, party, [character])
    notices.leave_word(claimant, undone, Notice.Subject.OWN_CLAIM, character.pk)


def do_again(party: Party, approval: Approval) -> None:
    """For the board's Redo."""
    character = _still_with(approval.former_owner_id, party, approval)
    if approval.claimant is None:
        raise Refused(Reason("claim.no_account", name=character.name))
    if why := access.claim_refusal(character, party, approval.claimant):
        raise Refused(why)
    _hand_to_claimant(party, character, approval.claimant, approval)


def logged_by(party: Party, batch: Batch) -> Approval | None:
    """None for any other batch, and for an imported approval, which moved nothing on this site."""
    title = batch.effect.title
    if title.code != APPROVED:
        return None
    earlier = party.approvals.filter(sequence__lte=batch.sequence).order_by("sequence")
    return earlier.filter(code=str(title.values["number"])).last()


def _still_with(owner_pk: int | None, party: Party, approval: Approval) -> Character:
    owned = party.characters.select_for_update().filter(owner=owner_pk or 0)
    character = owned.filter(pk=approval.character_id or 0).first()
    if character is None:
        raise Refused(Reason("claim.moved_on"))
    return character


def _hand_to_claimant(
    party: Party, character: Character, claimant: User, approval: Approval
) -> None:
    former = character.owner
    approval.former_owner, approval.former_name = former, former.display_name if former else ""
    approval.last_entry = character.latest.sequence if character.latest else 0
    approval.claimants_entries = list(
        _steps_by(claimant, character).values_list("sequence", flat=True)
    )
    approval.invitation, approval.stands = party.invitation, True
    approval.save()
    _steps_by(former, character).update(author=claimant)
    _change_owner(party, character, claimant)
    if former:
        notices.tell(former, Reason("notice.claimed", name=character.name), party, [character])


def _steps_by(author: User | None, character: Character) -> EntryQuerySet:
    """A party-wide action stays its GM's."""
    return character.entries.all().filter(author=author, batch=None)


def _change_owner(party: Party, character: Character, player: User) -> None:
    allowances.check_room_for_character(player, None)
    character.owner = player
    character.save(update_fields=["owner"])
    character.claims.filter(user=player).delete()
    player.notices.all().about(Notice.Subject.OWN_CLAIM, character.pk).delete()
    for rival in character.claims.all():
        claim_endings.drop(party, rival, Reason("claim.rival", name=character.name))
    recheck_access(party, [character])
    publish(party, [character])
    notices.welcome(player, party, [character])
