from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from fatigue_site.database.opening import open_existing
from fatigue_site.management.users import add_user_argument, chosen_user, printable


class Command(BaseCommand):
    help = "Let a player who came by invitation run parties, although sign-up is off."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_user_argument(parser)

    def handle(self, *args: str, **options: Any) -> None:
        open_existing()
        user = chosen_user(options, advice_on_guest="A guest must set a password first.")
        if user.is_guest:
            raise CommandError(f"{printable(user)} is a guest, and must set a password first.")
        user.plays_only = False
        user.save(update_fields=["plays_only"])
        self.stdout.write(f"{printable(user)} may run parties.")
