"""The one folder that holds an installation's database and secret key."""

import os
import secrets
import tempfile
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path


def open_data_folder() -> Path:
    chosen = os.environ.get("FATIGUE_DATA_DIR")
    folder = Path(chosen).expanduser() if chosen else user_data_path("fatigue-sheet", False)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise _unwritable(folder, error.strerror) from error
    if not os.access(folder, os.W_OK):
        raise _unwritable(folder, "Permission denied")
    return folder.resolve()


def secret_key(folder: Path) -> str:
    file = folder / "secret-key"
    try:
        if not file.exists():
            # A temporary file is private from the start, and the rename leaves no half-written key.
            with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
                draft.write(secrets.token_urlsafe(50))
            Path(draft.name).replace(file)
        return file.read_text().strip()
    except OSError as error:
        raise _unwritable(folder, error.strerror) from error


def _unwritable(folder: Path, cause: str | None) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"Cannot write to the data folder {folder} ({cause}). FATIGUE_DATA_DIR chooses another."
    )
