"""The `fatigue-sheet` command."""

import argparse
import os

from fatigue_site.serving import serve


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "fatigue_site.settings")
    parser = argparse.ArgumentParser(prog="fatigue-sheet")
    commands = parser.add_subparsers(required=True, dest="command")
    serving = commands.add_parser("serve", help="migrate the database and serve the site")
    serving.add_argument("--host", help="the address to listen on (default: localhost)")
    serving.add_argument("--port", type=int, default=8000)
    serving.add_argument("--lan", action="store_true", help="let phones on the network in")
    options = parser.parse_args()
    serve(options.host, options.port, lan=options.lan)
