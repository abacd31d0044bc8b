"""The message codes that the release can store in a log, read from `messages.toml`."""

import tomllib
from pathlib import Path

_LISTED = tomllib.loads(Path(__file__).with_name("messages.toml").read_text("utf-8"))

# For each code, the kinds that each of its values can have.
STORED_MESSAGES: dict[str, dict[str, list[str]]] = {
    code: {name: [kinds] if isinstance(kinds, str) else kinds for name, kinds in values.items()}
    for code, values in _LISTED.items()
}
