"""What the commands about users share."""

from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError

from characters.models import User


def add_user_argument(parser: ArgumentParser) -> None:
    either = parser.add_mutually_exclusive_group(required=True)
    either.add_argument("name", metavar="NAME", nargs="?", help="the name that they sign in with")
    either.add_argument("--id", type=int, help="their number in `list-users`; a guest has no NAME")


def chosen_user(options: dict[str, Any], *, advice_on_guest: str) -> User:
    """The advice is for a host who gives a guest's name, which any number of guests may share."""
    name, pk = options["name"], options["id"]
    try:
        return User.objects.get(pk=pk) if name is None else User.objects.get_by_natural_key(name)
    except User.DoesNotExist:
        missing = f"No user has the id {pk}." if name is None else f"No account is called {name!r}."
        if name and (guests := _guests_called(name)):
            ids = " or ".join(f"--id {guest.pk}" for guest in guests)
            missing += f" That is a guest's name ({ids}). {advice_on_guest}"
        raise CommandError(f"{missing} `list-users` shows them all.") from None


def _guests_called(name: str) -> list[User]:
    plain = User.normalize_username
    users = User.objects.order_by("pk")
    return [user for user in users if user.is_guest and plain(user.display_name) == plain(name)]


def printable(name: object) -> str:
    """Anyone can choose a name, and a terminal obeys the control characters in it."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in str(name))
