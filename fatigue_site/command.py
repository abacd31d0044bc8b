"""The `fatigue-sheet` command: a short list of management commands, with errors in one line."""

import argparse
import os
import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import get_commands, load_command_class
from django.db import Error as DatabaseFault

from fatigue_site import __version__, console

COMMANDS = {
    "serve": "migrate the database and serve the site",
    "demo": "make two accounts, with an example party for each system",
    "replay": "play scenario files through the rules",
    "read-gear": "read a gear list as the site would",
    "read-stats": "read a stat block as the site would",
    "backup": "copy the database to a file, even while people play",
    "restore": "list the backups, or replace the database with one",
    "reset-password": "give an account a new password",
    "list-users": "list the accounts and guests",
    "delete-user": "delete an account or a guest, with all that they hold",
    "allow-gm": "let an invited player run parties while sign-up is off",
    "verify": "check that each log is unbroken and agrees with its state",
    "check": "check the settings; with --deploy, for a public site",
}
# Django gives every command these options. Listing them would crowd out the command's own help.
DJANGOS_OPTIONS = {
    "--force-color",
    "--no-color",
    "--pythonpath",
    "--settings",
    "--traceback",
    "--verbosity",
    "--version",
}


def main() -> None:
    console.escape_what_cannot_be_printed()
    parser = argparse.ArgumentParser(
        prog="fatigue-sheet", epilog="`fatigue-sheet COMMAND --help` says more."
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(required=True, dest="command", metavar="COMMAND")
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary)
    name = parser.parse_args(sys.argv[1:2]).command

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "fatigue_site.settings")
    try:
        django.setup()
        module = name.replace("-", "_")
        command = load_command_class(get_commands()[module], module)
        command.suppressed_base_arguments = DJANGOS_OPTIONS
        command.run_from_argv([parser.prog, *sys.argv[1:]])
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except DatabaseFault as error:
        sys.exit(f"The database cannot be used: {' '.join(str(error).split())}")
    except OSError as error:
        sys.exit(f"{error.filename or 'Stopped'}: {error.strerror}.")
    except KeyboardInterrupt:
        sys.exit(130)
