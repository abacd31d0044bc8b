"""Writing JSON a piece at a time, so that a long log is never in memory as objects."""

import io
from collections.abc import Iterator
from typing import Any

from pydantic_core import to_json


def pieces(value: Any) -> Iterator[bytes]:
    """As JSON. An iterator becomes a list, of which only one item at a time is in memory."""
    if isinstance(value, Iterator):
        yield b"["
        for place, item in enumerate(value):
            yield b"," if place else b""
            yield from pieces(item)
        yield b"]"
    elif _has_iterator(value):
        for place, (name, inner) in enumerate(value.items()):
            yield (b"," if place else b"{") + to_json(name) + b":"
            yield from pieces(inner)
        yield b"}"
    else:
        yield to_json(value)


def joined(content: Iterator[bytes]) -> bytes:
    file = io.BytesIO()
    file.writelines(content)
    return file.getvalue()


def _has_iterator(value: Any) -> bool:
    return isinstance(value, dict) and any(isinstance(each, Iterator) for each in value.values())
