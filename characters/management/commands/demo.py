import secrets
from argparse import ArgumentParser
from datetime import timedelta
from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.urls import reverse
from django.utils import timezone

from characters.models import Character, User
from characters.services.example import make_example
from characters.services.locking import writing
from rules.systems import SYSTEMS

NAMES = ("demo-gm", "demo-player")


class Command(BaseCommand):
    help = "Make the accounts demo-gm and demo-player, with an example party for each system."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--password", help="for both accounts (default: the one they have, or a random one)"
        )

    def handle(self, *args: str, password: str | None, **options: Any) -> None:
        call_command("migrate", verbosity=0)
        with writing():
            if not (accounts := _existing_accounts()):
                accounts, password = _new_accounts(), password or secrets.token_urlsafe(9)
            if password:
                for account in accounts:
                    account.set_password(password)
                    account.save()
            gm, player = accounts
            for system in SYSTEMS.values():
                # Running it again keeps whatever has been played since.
                if not gm.parties.filter(system_key=system.key).exists():
                    make_example(gm, player, system)
        self.stdout.write(f"Start the site, and sign in at {reverse('login')} as")
        self.stdout.write(f"  {gm} (the boards) or {player} (a sheet in each party)")
        self.stdout.write(
            f"Password: {password}"
            if password
            else "The password is unchanged. --password sets another."
        )


def _new_accounts() -> list[User]:
    now = timezone.now()
    return [User(username=name, display_name=name, created=now) for name in NAMES]


def _existing_accounts() -> list[User]:
    accounts = list(User.objects.filter(username__in=NAMES).order_by("username"))
    if accounts and not (len(accounts) == len(NAMES) and _are_the_demos(*accounts)):
        deletions = " and ".join(
            f"`fatigue-sheet delete-user {each.username}`" for each in accounts
        )
        raise CommandError(
            f"There is an account called {accounts[0]} already, which may be someone's own. "
            f"Nothing was changed. If it is left from an earlier demo, run {deletions}, and then "
            "`demo` again. Otherwise FATIGUE_DATA_DIR can give the demo a folder of its own."
        )
    return accounts


def _are_the_demos(gm: User, player: User) -> bool:
    """No two people sign up in the same microsecond."""
    if gm.created == player.created:
        return True
    # The first release made them one after the other, and their parties at once.
    at_once = gm.created + timedelta(minutes=1)
    seated = Character.objects.filter(owner=player, party__gm=gm, created__lt=at_once)
    return (gm.display_name, player.display_name) == NAMES and seated.exists()
