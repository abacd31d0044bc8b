import json
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from rules import gear_lists
from rules.gear import Gear, Item
from rules.gear_lists.headers import MEANINGS
from rules.gear_lists.rows import Row, check, items_among
from rules.numbers import write_json_number
from rules.reasons import Reason, Refused
from rules.wording import say


class Command(BaseCommand):
    help = "Read a gear list as the site would, and print it as a scenario's gear."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument(
            "--encoding",
            choices=gear_lists.ENCODINGS,
            help="for a file that is neither Unicode nor Windows-1252",
        )
        parser.add_argument(
            "--columns",
            type=_meanings,
            metavar="name,,load",
            help=f"what each column holds, from the left: {', '.join(MEANINGS)} or nothing",
        )

    def handle(self, *args: str, file: Path, **options: Any) -> None:
        try:
            reading = _read(file, options.get("encoding") or "", options.get("columns") or ())
        except OSError as error:
            cause = Reason("file.unreadable", file=str(file), cause=error.strerror or "")
            raise CommandError(say(cause)) from error
        except Refused as refusal:
            raise CommandError(say(refusal.reason)) from refusal
        checked = check(reading.rows, Gear())
        if checked.gear is None:
            faults = [_at(row, row.fault) for row in items_among(checked.rows) if row.fault]
            raise CommandError("\n".join(map(say, faults)))
        for remark in _remarks(reading, checked.rows):
            self.stderr.write(say(remark))
        gear = checked.gear
        self.stdout.write(json.dumps([_as_json(item, gear) for item in gear.items.values()]))


def _meanings(text: str) -> list[str]:
    meanings = [each.strip() for each in text.split(",")]
    if unknown := [each for each in meanings if each and each not in MEANINGS]:
        raise ArgumentTypeError(f"{unknown[0]} is not one of {', '.join(MEANINGS)}")
    return meanings


def _read(file: Path, encoding: str, meanings: Sequence[str]) -> gear_lists.Reading:
    with file.open("rb") as opened:
        content = opened.read(gear_lists.MAX_BYTES + 1)
    reading = gear_lists.read_all(gear_lists.decode(content, encoding), meanings)
    if not items_among(reading.rows):
        raise Refused(reading.question or Reason("list.empty"))
    return reading


def _remarks(reading: gear_lists.Reading, rows: list[Row]) -> Iterator[Reason]:
    for column in reading.unknown_columns:
        yield Reason("list.unknown_column", head=column.head or str(column.place + 1))
    for row in rows:
        yield from (_at(row, remark) for remark in row.remarks)
        if (row.dropped or row.at_home) and not row.left_out:
            yield _at(row, Reason("list.not_in_scenario", name=row.name))


def _at(row: Row, reason: Reason) -> Reason:
    return Reason("list.line", line=row.line, fault=reason)


def _as_json(item: Item, gear: Gear) -> dict[str, Any]:
    inside = {} if item.inside is None else {"inside": gear.items[item.inside].name}
    role = {"role": item.role} if item.role else {}
    load = write_json_number(item.load)
    return {"name": item.name, "load": load, "count": item.count, **inside, **role}
