"""Settings from the environment. A value that cannot be read stops the start."""

import os
import re

from django.core.exceptions import ImproperlyConfigured

_HOST = r"([a-z0-9][a-z0-9.-]*|\[[0-9a-f:]+\])"
_SWITCH = dict.fromkeys(("1", "true", "yes", "on"), True) | dict.fromkeys(
    ("0", "false", "no", "off"), False
)


def switch(name: str, *, default: bool) -> bool:
    text = os.environ.get(name, "").strip()
    if not text:
        return default
    if text.lower() not in _SWITCH:
        raise ImproperlyConfigured(f"{name} is {text!r}, but must be 'on' or 'off'.")
    return _SWITCH[text.lower()]


def names(name: str) -> list[str]:
    text = os.environ.get(name, "").lower()
    found = text.replace(",", " ").split()
    if not all(re.fullmatch(_HOST, each) for each in found):
        raise ImproperlyConfigured(f"{name} is {text!r}, but must list addresses, with no ports.")
    return found


def site_url(name: str) -> str:
    """The URL as a browser gives it in an Origin header, or an empty string."""
    text = os.environ.get(name, "").strip()
    url = text.lower().removesuffix("/")
    if url and not re.fullmatch(rf"https?://{_HOST}(:[0-9]{{1,5}})?", url):
        raise ImproperlyConfigured(
            f"{name} is {text!r}, but must be like 'https://fatigue.example.org', with no path."
        )
    return url.removesuffix(":443" if url.startswith("https:") else ":80")
