"""Letting newcomers in. A guest has no password yet, and is known only to one browser."""

from django.conf import settings
from django.contrib.auth import login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.utils.translation import gettext as _

from characters import access
from characters.models import Party, User
from characters.web import throttles


def signed_in_guest(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) and request.user.is_guest else None


def user_or_guest(request: HttpRequest, name: str) -> User:
    """The user who is signed in. If no one is, a guest of this name is made and signed in."""
    if isinstance(request.user, User):
        return request.user
    throttles.NEW_GUESTS.spend(request)
    guest = User.objects.create_guest(name)
    login(request, guest)
    return guest


def check_sign_up_is_open() -> None:
    if not settings.SIGN_UP:
        raise PermissionDenied(_("Sign-up is closed here. Ask a GM for an invitation."))


def invited_to(request: HttpRequest, invitation: str) -> Party | None:
    """Wrong invitations are counted, so that no one can find a party by guessing."""
    throttles.WRONG_INVITATIONS.check(request)
    party = access.invited_to(invitation).first()
    if party is None:
        throttles.WRONG_INVITATIONS.count(request)
    return party
