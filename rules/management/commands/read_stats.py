import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from bs4 import UnicodeDammit
from django.core.management.base import BaseCommand, CommandError

from rules import stat_blocks
from rules.numbers import write_json_number
from rules.pasted.text import refuse_if_too_long
from rules.reasons import Reason, Refused
from rules.schema import MAX_PASTED
from rules.system import AnySystem
from rules.systems import SYSTEMS
from rules.wording import say


class Command(BaseCommand):
    help = "Read a stat block as the site would, and print it as a scenario's character."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("system", choices=SYSTEMS, metavar="SYSTEM", help=", ".join(SYSTEMS))
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument(
            "--all",
            action="store_true",
            dest="whole",
            help="add what a scenario does not have: the name, armour points and skills' notes",
        )

    def handle(self, *args: str, system: str, file: Path, whole: bool, **options: Any) -> None:
        try:
            with file.open("rb") as opened:
                content = opened.read(MAX_PASTED + 1)
            refuse_if_too_long(len(content))
            text = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup
            block = stat_blocks.read(SYSTEMS[system], text or "")
        except OSError as error:
            cause = Reason("file.unreadable", file=str(file), cause=error.strerror or "")
            raise CommandError(say(cause)) from error
        except Refused as refusal:
            raise CommandError(say(refusal.reason)) from refusal
        if block.missing:
            causes = [Reason("reading.missing", name=key.upper()) for key in block.missing]
            raise CommandError("\n".join(map(say, [*causes, *block.doubts])))
        for doubt in block.doubts:
            self.stderr.write(say(doubt))
        self.stdout.write(json.dumps(_as_json(block, SYSTEMS[system], whole)))


def _as_json(block: stat_blocks.StatBlock, system: AnySystem, whole: bool) -> dict[str, Any]:
    hidden = () if whole else (*system.characteristics.site_fields, *system.skill.site_fields)

    def shown(fields: dict[str, Any]) -> dict[str, Any]:
        return {key: value for key, value in fields.items() if key not in hidden}

    character: dict[str, Any] = {"name": block.name} if whole and block.name else {}
    character |= shown(block.characteristics)
    if block.load is not None:
        character["gear"] = [{"name": "Load", "load": write_json_number(block.load)}]
    return character | {"skills": [shown(skill.dump()) for skill in block.skills]}
