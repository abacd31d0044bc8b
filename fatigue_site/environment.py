"""Settings from the environment. A value that cannot be read stops start-up."""

import os
import re
from difflib import get_close_matches

from django.core.exceptions import ImproperlyConfigured

_PREFIX = "FATIGUE_"
_SETTINGS = ("ADDRESSES", "DATA_DIR", "DEBUG", "PUBLIC_URL", "SECRET_KEY", "SIGN_UP")
_HOST = r"([a-z0-9][a-z0-9.-]*|\[[0-9a-f:]+\])"
_SWITCH = dict.fromkeys(("1", "true", "yes", "on"), True) | dict.fromkeys(
    ("0", "false", "no", "off"), False
)


def refuse_misspelt_names() -> None:
    # Only near misses: a host may set names of its own, such as FATIGUE_SHEET_PORT.
    for name in os.environ:
        if name.upper().startswith(_PREFIX):
            meant = get_close_matches(name.upper().removeprefix(_PREFIX), _SETTINGS, cutoff=0.75)
            if meant and name != _PREFIX + meant[0]:
                raise ImproperlyConfigured(f"{name} is no setting. Is it {_PREFIX}{meant[0]}?")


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
