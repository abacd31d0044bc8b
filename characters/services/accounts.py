from contextlib import suppress

from django.db import IntegrityError
from django.http import Http404

from characters.models import User
from characters.services import characters, parties
from characters.services.locking import changing_character, publish, recheck_access, writing
from rules.reasons import Reason, Refused


def sign_up(name: str, password: str, *, guest: User | None = None) -> User:
    """A guest becomes the new account, and so keeps everything."""
    user = guest or User()
    user.take_name(name)
    user.set_password(password)
    try:
        with writing():
            user.save()
    except IntegrityError as error:
        raise Refused(Reason("account.name_taken"), "username") from error
    _publish_name(user)
    return user


def adopt(user: User, guest: User) -> None:
    """Move a guest's parties and characters to the account that they have signed in to."""
    with writing():
        theirs = guest.parties.select_for_update().order_by("pk")
        for party in theirs:
            party.gm = user
            party.save(update_fields=["gm"])
            publish(party)
        recheck_access(None, list(guest.characters.all()))
        guest.characters.update(owner=user)
        guest.batches.update(author=user)
        guest.entries.update(author=user)
        guest.delete()
    _publish_name(user)


def _publish_name(user: User) -> None:
    """Update the boards that show this player's name.

    Call it outside the transaction that saved the user. A tap locks the party before the user's
    row, so the opposite order could deadlock.
    """
    for pk in list(user.characters.filter(party__isnull=False).values_list("pk", flat=True)):
        with suppress(Http404, Refused), changing_character(user, pk):  # it may be gone by now
            pass  # the context manager publishes on exit


def delete(user: User) -> None:
    """Their parties and NPCs go too. Other people keep their characters, and their whole logs."""
    with writing():
        for pk in user.parties.order_by("pk").values_list("pk", flat=True):
            parties.delete(user, pk)
        for pk in user.characters.order_by("party", "pk").values_list("pk", flat=True):
            characters.delete(user, pk)
        user.delete()
