from collections.abc import Iterator
from contextlib import contextmanager

from django.db import IntegrityError
from django.db.models import Exists, OuterRef, Q

from characters import access
from characters.models import Claim, Party, User
from characters.services import anonymity, characters, claim_endings, parties
from characters.services.locking import lock_characters, publish, recheck_access, writing
from rules.reasons import Reason, Refused


def sign_up(name: str, password: str, *, guest: User | None = None) -> User:
    """A guest becomes the new account, and so keeps everything."""
    user = guest or User()
    user.take_name(name)
    user.set_password(password)
    try:
        with _changing(user) if guest else writing():
            user.save()
    except IntegrityError as error:
        raise Refused(Reason("account.name_taken"), "username") from error
    return user


def adopt(user: User, guest: User) -> None:
    """Move a guest's parties, characters and bestiary to the account that they sign in to."""
    with _changing(user, guest):
        guest.parties.update(gm=user)
        recheck_access(None, list(guest.characters.all()))
        guest.characters.update(owner=user)
        guest.beasts.update(owner=user)
        if user.own_dice is None:
            user.own_dice, user.own_dice_for_npcs = guest.own_dice, guest.own_dice_for_npcs
            user.save(update_fields=["own_dice", "own_dice_for_npcs"])
        guest.batches.update(author=user)
        guest.entries.update(author=user)
        guest.approvals.update(claimant=user)
        guest.losses.update(former_owner=user)
        _adopt_claims_and_notices(user, guest)
        guest.delete()


def _adopt_claims_and_notices(user: User, guest: User) -> None:
    """Where both have one about the same thing, the account keeps its own."""
    Claim.objects.filter(user__in=[user, guest], character__owner=user).delete()
    guest.claims.exclude(character__claims__user=user).update(user=user)
    has_own = user.notices.filter(subject=OuterRef("subject"), subject_pk=OuterRef("subject_pk"))
    guest.notices.exclude(Exists(has_own)).update(user=user)


@contextmanager
def _changing(user: User, *others: User) -> Iterator[None]:
    """Afterwards the boards show the user's name, and the claims that their password defeats end.

    The parties are locked first. A tap locks its party before the user's row, so the opposite
    order could deadlock.
    """
    with writing():
        locked = _lock_parties({pk for each in (user, *others) for pk in _parties_of(each)})
        yield
        for party in locked:
            party.refresh_from_db(fields=["gm"])
            theirs = [each for each in lock_characters(party) if each.owner_id == user.pk]
            publish(party, theirs)
            claim_endings.end_the_hopeless(party, user)


def delete(user: User) -> None:
    """Their parties and NPCs go too. Other people's logs keep every line, without the name."""
    with writing():
        claims = Claim.objects.filter(Q(user=user) | Q(character__owner=user))
        for party in _lock_parties(_parties_of(user) | anonymity.parties_that_name(user)):
            claim_endings.end(
                party, user, claims.in_party(party).filter(user=user), "claim.withdrawn"
            )
            claim_endings.end(party, user, claims.in_party(party), "claim.deleted")
            publish(party, secret=True)
        for pk in user.parties.order_by("pk").values_list("pk", flat=True):
            parties.delete(user, pk)
        for pk in user.characters.order_by("party", "pk").values_list("pk", flat=True):
            characters.delete(user, pk)
        anonymity.forget(user)
        user.delete()


def _parties_of(user: User) -> set[int]:
    """The ids of those that the user runs, plays in, or has a claim in."""
    claimed_in = user.claims.values_list("character__party", flat=True)
    return {*access.parties(user).values_list("pk", flat=True), *claimed_in}


def _lock_parties(pks: set[int]) -> list[Party]:
    return list(Party.objects.filter(pk__in=pks).order_by("pk").select_for_update())
