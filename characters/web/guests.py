"""Letting newcomers in. A guest has no password yet, and is known only to one browser."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.contrib.auth import login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from characters import access
from characters.models import Party, User
from characters.services import allowances
from characters.services.locking import writing
from characters.web import throttles
from rules.reasons import Reason
from rules.wording import say


def signed_in_guest(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) and request.user.is_guest else None


@contextmanager
def user_or_guest(request: HttpRequest, name: str) -> Iterator[User]:
    """The user who is signed in or, if no one is, a new guest of this name.

    The guest is kept and signed in only if the block succeeds.
    """
    if isinstance(request.user, User):
        yield request.user
        return
    throttles.NEW_GUESTS.spend(request)
    with writing():
        guest = User.objects.create_guest(name)
        yield guest
        login(request, guest)


def check_sign_up_is_open() -> None:
    if not settings.SIGN_UP:
        raise PermissionDenied(_("Sign-up is closed here. Ask a GM for an invitation."))


def check_may_run_parties(user: User) -> None:
    """The services refuse too. This says so before anyone fills in a form."""
    if not allowances.may_run_parties(user):
        raise PermissionDenied(say(Reason("party.gms_only")))


def invited_to(request: HttpRequest, invitation: str) -> Party | None:
    """Wrong invitations are counted, so that no one can find a party by guessing."""
    throttles.WRONG_INVITATIONS.check(request)
    party = access.invited_to(invitation).first()
    if party is None:
        throttles.WRONG_INVITATIONS.count(request)
    return party


def no_invitation(request: HttpRequest) -> HttpResponse:
    return render(request, "parties/no_invitation.html", status=404)
