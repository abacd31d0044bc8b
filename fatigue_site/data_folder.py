"""The one folder that holds an installation's database, secret key and backups.

Reading the settings never makes the folder, so a mistyped name leaves nothing behind.
"""

import os
import secrets
import stat
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

from fatigue_site import environment

# The settings need a key before there may be a folder to keep it in.
_NEW_KEY = secrets.token_urlsafe(50)


def open_data_folder() -> Path:
    """Where the folder is, or would be."""
    chosen = os.environ.get("FATIGUE_DATA_DIR")
    folder = Path(chosen).expanduser() if chosen else user_data_path("fatigue-sheet", False)
    if os.access(folder, os.F_OK) and not os.access(folder, os.W_OK):
        raise _unwritable(folder, "Permission denied")
    return folder.resolve()


def make_data_folder() -> None:
    """With its secret key, unless the environment has one."""
    folder = open_data_folder()
    is_new = not os.access(folder, os.F_OK)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise _unwritable(folder, error.strerror) from error
    if not environment.text("FATIGUE_SECRET_KEY"):
        secret_key(folder)
    if is_new:
        print(f"Data folder: {folder} (new)", file=sys.stderr)


def make_private(file: Path) -> None:
    """The first release let everyone read its database. Access for a group is the host's choice."""
    with suppress(FileNotFoundError, PermissionError):  # only its owner may change it
        if file.stat().st_mode & stat.S_IROTH:
            file.chmod(0o600)


def secret_key(folder: Path) -> str:
    file = folder / "secret-key"
    try:
        if not folder.is_dir():
            return _NEW_KEY
        if not file.exists():
            _write_new_key(file)
        key = file.read_text().strip()
    except OSError as error:
        raise _unwritable(folder, error.strerror) from error
    except UnicodeDecodeError:
        key = ""
    if not key:
        raise ImproperlyConfigured(
            f"{file} holds no key. Put back a copy of it. Or delete it to get a new key, "
            "which signs everyone out."
        )
    return key


def _write_new_key(file: Path) -> None:
    # A temporary file is private from the start, and the rename leaves no half-written key.
    with tempfile.NamedTemporaryFile("w", dir=file.parent, delete=False) as draft:
        draft.write(_NEW_KEY)
        draft.flush()
        os.fsync(draft.fileno())
    Path(draft.name).replace(file)


def _unwritable(folder: Path, cause: str | None) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"Cannot write to the data folder {folder} ({cause}). FATIGUE_DATA_DIR chooses another."
    )
