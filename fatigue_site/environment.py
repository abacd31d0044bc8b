"""Settings from the environment. A value that cannot be read stops start-up."""

import os
import re
import sys
from difflib import get_close_matches

from django.core.exceptions import ImproperlyConfigured

_PREFIX = "FATIGUE_"
_SETTINGS = (
    "ADDRESSES",
    "DAILY_BACKUP",
    "DATA_DIR",
    "DEBUG",
    "PUBLIC_URL",
    "SECRET_KEY",
    "SIGN_UP",
)
# What people write after the prefix when they mean one of the two that choose the database.
_GUESSES = {
    "FATIGUE_DATA_DIR": ("DATA", "DATA_DIRECTORY", "DATA_FOLDER", "DATA_PATH", "SHEET_DATA_DIR"),
    "DATABASE_URL": ("DATABASE", "DATABASE_URI", "DATABASE_URL", "DB_URL", "SHEET_DATABASE_URL"),
}
_HOST = r"([a-z0-9][a-z0-9.-]*|\[[0-9a-f:]+\])"
_SWITCH = dict.fromkeys(("1", "true", "yes", "on"), True) | dict.fromkeys(
    ("0", "false", "no", "off"), False
)


def refuse_misspelt_names() -> None:
    for name, value in os.environ.items():
        # A name of the host's own is harmless if the setting has the same value.
        if (meant := _setting_like(name.upper())) and value != os.environ.get(meant):
            raise ImproperlyConfigured(f"{name} is no setting. Is it {meant}?")


def warn_of_misspelt_database_url() -> None:
    """No refusal, since a name without our prefix may be another program's."""
    if text("DATABASE_URL"):
        return
    for name in filter(text, os.environ):
        is_near = get_close_matches(name.upper(), ["DATABASE_URL"], cutoff=0.9)
        if is_near or name.upper() in ("DB_URI", "DB_URL"):
            print(f"{name} is ignored, so SQLite is used. Is it DATABASE_URL?", file=sys.stderr)


def _setting_like(name: str) -> str | None:
    """Only near misses: a host may set names of its own, such as FATIGUE_SHEET_PORT."""
    first_word, _, rest = name.partition("_")
    if not get_close_matches(f"{first_word}_", [_PREFIX], cutoff=0.85):
        return None
    for setting, guesses in _GUESSES.items():
        if rest in guesses:
            return setting
    near = get_close_matches(rest, _SETTINGS, cutoff=0.75)
    return _PREFIX + near[0] if near else None


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def secret(name: str) -> str:
    if 0 < len(text(name)) < 50:
        raise ImproperlyConfigured(f"{name} must have at least 50 characters.")
    return text(name)


def switch(name: str, *, default: bool) -> bool:
    given = text(name)
    if not given:
        return default
    if given.lower() not in _SWITCH:
        raise ImproperlyConfigured(f"{name} is {given!r}, but must be 'on' or 'off'.")
    return _SWITCH[given.lower()]


def names(name: str) -> list[str]:
    given = text(name).lower()
    found = given.replace(",", " ").split()
    if not all(re.fullmatch(_HOST, each) for each in found):
        raise ImproperlyConfigured(f"{name} is {given!r}, but must list addresses, with no ports.")
    return found


def site_url(name: str) -> str:
    """The URL as a browser gives it in an Origin header, or an empty string."""
    given = text(name)
    url = given.lower().removesuffix("/")
    if url and not re.fullmatch(rf"https?://{_HOST}(:[0-9]{{1,5}})?", url):
        raise ImproperlyConfigured(
            f"{name} is {given!r}, but must be like 'https://fatigue.example.org', with no path."
        )
    return url.removesuffix(":443" if url.startswith("https:") else ":80")
