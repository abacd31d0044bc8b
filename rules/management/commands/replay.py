import json
import sys
from argparse import ArgumentParser
from pathlib import Path
from random import Random
from typing import Any

from django.core.management.base import BaseCommand

from rules.reasons import Reason, Refused
from rules.scenario import Stopped, replay
from rules.wording import say


class Command(BaseCommand):
    help = "Play scenario files through the rules, and print one line of JSON for each."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")

    def handle(self, *args: str, files: list[Path], **options: Any) -> None:
        any_refused = False
        for file in files:
            result = _replay_file(file)
            if isinstance(result, Stopped):
                any_refused = True
                result = {"refused_at": result.at, "reason": _describe(result.refusal)}
            self.stdout.write(json.dumps(result))
        if any_refused:
            sys.exit(1)


def _replay_file(file: Path) -> dict[str, Any] | Stopped:
    try:
        content = file.read_bytes()
    except OSError as error:
        reason = Reason("file.unreadable", file=str(file), cause=error.strerror or "")
        return Stopped(0, Refused(reason))
    return replay(content, Random())


def _describe(refusal: Refused) -> str:
    # Places in a list are counted from 1, as steps are.
    path = ".".join(str(part + 1) if isinstance(part, int) else part for part in refusal.path)
    return f"{path}: {say(refusal.reason)}" if path else say(refusal.reason)
