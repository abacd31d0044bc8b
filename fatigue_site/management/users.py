"""What the commands about users share."""

from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError

from characters.models import User


def add_user_argument(parser: ArgumentParser) -> None:
    either = parser.add_mutually_exclusive_group(required=True)
    either.add_argument("name", metavar="NAME", nargs="?", help="the name that they sign in with")
    either.add_argument("--id", type=int, help="their number in `list-users`; a guest has no NAME")


def chosen_user(options: dict[str, Any]) -> User:
    name, pk = options["name"], options["id"]
    try:
        return User.objects.get(pk=pk) if name is None else User.objects.get_by_natural_key(name)
    except User.DoesNotExist:
        missing = f"No user has the id {pk}." if name is None else f"No account is called {name!r}."
        raise CommandError(f"{missing} `list-users` shows them all.") from None


def printable(name: object) -> str:
    """Anyone can choose a name, and a terminal obeys the control characters in it."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in str(name))
