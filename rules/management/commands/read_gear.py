import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from rules import gear_lists
from rules.gear import Gear, Item
from rules.gear_lists.rows import check
from rules.numbers import write_json_number
from rules.reasons import Reason, Refused
from rules.wording import say


class Command(BaseCommand):
    help = "Read a gear list as the site would, and print it as a scenario's gear."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: str, file: Path, **options: Any) -> None:
        try:
            with file.open("rb") as opened:
                content = opened.read(gear_lists.MAX_BYTES + 1)
            checked = check(gear_lists.read(gear_lists.decode(content)), Gear())
        except OSError as error:
            cause = Reason("file.unreadable", file=str(file), cause=error.strerror or "")
            raise CommandError(say(cause)) from error
        except Refused as refusal:
            raise CommandError(say(refusal.reason)) from refusal
        if checked.gear is None:
            faults = [
                Reason("list.line", line=row.line, fault=row.fault)
                for row in checked.rows
                if row.fault
            ]
            raise CommandError("\n".join(map(say, faults)))
        gear = checked.gear
        self.stdout.write(json.dumps([_as_json(item, gear) for item in gear.items.values()]))


def _as_json(item: Item, gear: Gear) -> dict[str, Any]:
    inside = {} if item.inside is None else {"inside": gear.items[item.inside].name}
    return {"name": item.name, "load": write_json_number(item.load), "count": item.count, **inside}
