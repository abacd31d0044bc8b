from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError
from django.db.models import Exists, OuterRef, Q
from django.http import Http404

from characters import access
from characters.models import Claim, Party, User
from characters.services import anonymity, characters, claim_endings, parties, piecemeal
from characters.services.caretakers import clearing_afterwards
from characters.services.lazy_transaction import between_transactions
from characters.services.locking import lock_members, publish, recheck_access, writing
from rules.reasons import Reason, Refused


def sign_up(name: str, password: str, *, guest: User | None = None) -> User:
    """A guest becomes the new account, and so keeps everything."""
    user = guest or User()
    user.take_name(name)
    user.set_password(password)
    user.plays_only = guest is not None and not settings.SIGN_UP
    try:
        with _changing(user) if guest else writing():
            user.save()
    except IntegrityError as error:
        raise Refused(Reason("account.name_taken"), "username") from error
    return user


def adopt(user: User, guest: User) -> None:
    """Move a guest's parties, characters and bestiary to the account that they sign in to."""
    with between_transactions():  # a guest who has imported logs is the author of all their lines
        for lines in (guest.entries.all(), guest.batches.all()):
            piecemeal.update(lines, author=user)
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
            theirs = list(lock_members(party).filter(owner=user))
            publish(party, theirs)
            claim_endings.end_the_hopeless(party, user)


def delete(user: User) -> None:
    """Their parties and NPCs go too. Other people's logs keep every line, without the name.

    An account may hold far too much for one transaction, so it is emptied in many. If that is cut
    off, the account is still there, and can be deleted again.
    """
    with between_transactions():
        named_in = anonymity.parties_that_name(user)
        _empty(user)
    with clearing_afterwards(), writing():
        for party in _lock_parties(_parties_of(user) | named_in):
            publish(party, secret=True)
        _empty(user)  # of what another of their devices has added meanwhile
        user.delete()


def _empty(user: User) -> None:
    _end_claims(user)
    for delete_one, held in (
        (parties.delete, user.parties.order_by("pk")),
        (characters.delete, user.characters.order_by("party", "pk")),
    ):
        for pk in held.values_list("pk", flat=True):
            with suppress(Http404, PermissionDenied):  # it has just gone, or changed hands
                delete_one(user, pk)
    anonymity.forget(user)


def _end_claims(user: User) -> None:
    claims = Claim.objects.filter(Q(user=user) | Q(character__owner=user))
    with writing():
        for party in _lock_parties(set(claims.values_list("character__party", flat=True))):
            in_party = claims.in_party(party)
            claim_endings.end(party, user, in_party.filter(user=user), "claim.withdrawn")
            claim_endings.end(party, user, in_party.all(), "claim.deleted")


def _parties_of(user: User) -> set[int]:
    """The ids of those that the user runs, plays in, or has a claim in."""
    claimed_in = user.claims.values_list("character__party", flat=True)
    return {*access.parties(user).values_list("pk", flat=True), *claimed_in}


def _lock_parties(pks: set[int]) -> list[Party]:
    return list(Party.objects.filter(pk__in=pks).order_by("pk").select_for_update())
