"""The release's own code, from the git history."""

import subprocess
from pathlib import Path

RELEASE = "3a1d275"


def unpack_release(folder: Path) -> Path:
    folder.mkdir(exist_ok=True)
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=Path(__file__).parents[2])
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    return folder
