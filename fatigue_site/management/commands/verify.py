from typing import Any

from django.core.management.base import BaseCommand, CommandError

from characters.models import Character, Entry
from characters.services.past_limits import remarks
from characters.services.verifying import faults
from fatigue_site.database.opening import open_existing


class Command(BaseCommand):
    help = "Check that each log is unbroken and agrees with its state. It changes nothing."

    def handle(self, *args: str, **options: Any) -> None:
        open_existing()
        for remark in remarks():  # what an earlier release stored is no fault
            self.stdout.write(f"Past a limit: {remark}")
        found = list(faults())
        for fault in found:
            self.stdout.write(fault)
        if found:
            raise CommandError(f"Broken logs: {len(found)}.")
        characters, entries = Character.objects.count(), Entry.objects.count()
        self.stdout.write(f"All logs are whole. Characters: {characters}. Entries: {entries}.")
