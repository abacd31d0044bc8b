"""Output to a stream that lacks some characters, as a redirected one does on Windows."""

import sys
from io import TextIOWrapper


def escape_what_cannot_be_printed() -> None:
    """A name in another script then comes out as `\\u0141`, as it does on stderr."""
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def can_print(text: str) -> bool:
    try:
        text.encode(sys.stdout.encoding)
    except UnicodeEncodeError:
        return False
    return True
