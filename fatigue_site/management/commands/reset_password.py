import secrets
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from characters.models import User
from fatigue_site.database.opening import open_existing


class Command(BaseCommand):
    help = "Give an account a new random password, and print it. It is signed out everywhere."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", metavar="NAME")

    def handle(self, *args: str, name: str, **options: Any) -> None:
        open_existing()
        try:
            user = User.objects.get_by_natural_key(name)
        except User.DoesNotExist:
            raise CommandError(f"No account is called {name!r}. A guest has none.") from None
        user.set_password(password := secrets.token_urlsafe(9))
        user.save(update_fields=["password"])
        self.stdout.write(f"New password for {user}: {password}")
