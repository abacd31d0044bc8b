from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from characters.models import User
from characters.services import accounts
from fatigue_site.database.opening import open_existing
from fatigue_site.management.users import add_user_argument, chosen_user, printable


class Command(BaseCommand):
    help = (
        "Delete an account or a guest, with their characters, their bestiary and the parties that "
        "they run. Other players keep their characters. It says what would go, and asks first."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_user_argument(parser)
        parser.add_argument("--yes", action="store_true", help="do not ask")

    def handle(self, *args: str, yes: bool, **options: Any) -> None:
        open_existing()
        user = chosen_user(options, advice_on_guest="Give that in place of the name.")
        self._say_what_goes(user)
        if not (yes or _is_confirmed()):
            raise CommandError("Nothing was deleted. Answer yes, or add --yes.")
        accounts.delete(user)
        self.stdout.write(f"Deleted {printable(user)}.")

    def _say_what_goes(self, user: User) -> None:
        lines = [f"{'Guest' if user.is_guest else 'Account'} {user.pk}: {user}"]
        lines += [f"  Character: {each}" for each in user.characters.order_by("name", "pk")]
        for party in user.parties.order_by("name", "pk"):
            lines.append(f"  Party: {party} (other players: {party.players.count()})")
        if beasts := user.beasts.count():
            lines.append(f"  Entries in the bestiary: {beasts}")
        self.stdout.write("\n".join(map(printable, lines)))


def _is_confirmed() -> bool:
    try:
        return input("Delete all of this for good? Type yes: ").strip().casefold() == "yes"
    except EOFError:
        return False
