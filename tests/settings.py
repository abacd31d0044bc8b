"""The real settings, with a data folder that is thrown away."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

# Each of pytest-xdist's workers has a folder of its own in this one. A server that a test starts
# inherits the variables, and so shares its worker's database.
if "FATIGUE_TEST_DIR" not in os.environ:
    os.environ["FATIGUE_TEST_DIR"] = tempfile.mkdtemp(prefix="fatigue-tests-")
    atexit.register(shutil.rmtree, os.environ["FATIGUE_TEST_DIR"], ignore_errors=True)
os.environ["FATIGUE_DATA_DIR"] = str(
    Path(os.environ["FATIGUE_TEST_DIR"], os.environ.get("PYTEST_XDIST_WORKER", ""))
)
os.environ["FATIGUE_DAILY_BACKUP"] = "off"  # it would start a process in the middle of a test

from fatigue_site.settings import *  # noqa: F403
from fatigue_site.settings import DATA_DIR, DATABASES

DATA_DIR.mkdir(parents=True, exist_ok=True)
# A file, as in real use: in memory there is no WAL, and no second process could join in.
if "sqlite" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"]["TEST"] = {"NAME": str(DATABASES["default"]["NAME"])}
SERVER_LOCK = DATA_DIR / f"{os.getpid()}.lock"  # a test may start its own beside the shared one
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
