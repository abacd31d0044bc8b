"""Settings from the environment. A value that cannot be read stops the start."""

import os

from django.core.exceptions import ImproperlyConfigured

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
