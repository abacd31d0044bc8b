from collections import Counter
from typing import Any

from django.core.management.base import BaseCommand

from characters.models import Character, Party, User
from characters.services.allowances import may_run_parties
from characters.services.visits import last_visits
from fatigue_site.database.opening import open_existing
from fatigue_site.management.users import printable

ROW = "{:>6}  {:<7}  {:<10}  {:<10}  {:>10}  {:>7}  {}"


class Command(BaseCommand):
    help = (
        "List the accounts and guests, oldest first, with how many characters they own and "
        "parties they run. Someone who is signed in nowhere has no last visit. While sign-up is "
        "off, a `player` is an account that may not start a party."
    )

    def handle(self, *args: str, **options: Any) -> None:
        open_existing()
        visits = last_visits()
        characters = Counter(Character.objects.values_list("owner", flat=True))
        parties = Counter(Party.objects.values_list("gm", flat=True))
        self._row("Id", "Kind", "Since", "Last visit", "Characters", "Parties", "Name")
        for user in User.objects.order_by("pk"):
            kind = "guest" if user.is_guest else "account" if may_run_parties(user) else "player"
            visit = visits[user.pk].date() if user.pk in visits else "-"
            holds = characters[user.pk], parties[user.pk]
            self._row(user.pk, kind, user.created.date(), visit, *holds, user)

    def _row(self, *cells: object) -> None:
        self.stdout.write(ROW.format(*map(printable, cells)))
