import secrets
from argparse import ArgumentParser
from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand
from django.urls import reverse

from characters.models import User
from characters.services.example import make_example
from characters.services.locking import writing
from rules.systems import SYSTEMS


class Command(BaseCommand):
    help = "Make the accounts demo-gm and demo-player, with an example party for each system."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--password", help="for both accounts (default: a random one)")

    def handle(self, *args: str, password: str | None, **options: Any) -> None:
        password = password or secrets.token_urlsafe(9)
        call_command("migrate", verbosity=0)
        with writing():
            gm, player = _account("demo-gm", password), _account("demo-player", password)
            for system in SYSTEMS.values():
                # Running it again keeps whatever has been played since.
                if not gm.parties.filter(system_key=system.key).exists():
                    make_example(gm, player, system)
        self.stdout.write(f"Start the site, and sign in at {reverse('login')} as")
        self.stdout.write(f"  {gm} (the boards) or {player} (a sheet in each party)")
        self.stdout.write(f"Password: {password}")


def _account(name: str, password: str) -> User:
    user, _ = User.objects.get_or_create(username=name, defaults={"display_name": name})
    user.set_password(password)
    user.save()
    return user
