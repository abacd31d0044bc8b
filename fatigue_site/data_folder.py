"""The one folder that holds an installation's database and secret key."""

import os
import secrets
import tempfile
from pathlib import Path

from platformdirs import user_data_path


def open_data_folder() -> Path:
    chosen = os.environ.get("FATIGUE_DATA_DIR")
    folder = Path(chosen).expanduser() if chosen else user_data_path("fatigue-sheet", False)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder.resolve()


def secret_key(folder: Path) -> str:
    file = folder / "secret-key"
    if not file.exists():
        # A temporary file is private from the start, and the rename leaves no half-written key.
        with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
            draft.write(secrets.token_urlsafe(50))
        Path(draft.name).replace(file)
    return file.read_text().strip()
