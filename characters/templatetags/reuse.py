"""`{% reuse a b %}…{% endreuse %}` draws its content once for each language and set of values.

The values must settle all that the content shows, so nothing is ever invalidated; the tests draw
it every time and compare. Django's own `{% cache %}` bounds the number of fragments, not their
size, and a fragment grows with what users type.
"""

import hashlib
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from cachetools import LRUCache
from django import template
from django.template.base import NodeList, Parser, Token
from django.utils.translation import get_language

MOST_CHARACTERS = 20_000_000  # a table in play has about 130,000 in use

register = template.Library()
register.filter("bool", lambda value: bool(value))  # where it only matters if there is one
drawn: LRUCache[tuple["ReuseNode", bytes], str] = LRUCache(
    MOST_CHARACTERS, getsizeof=lambda fragment: len(fragment) + 200
)
_lock = threading.Lock()

Reader = Callable[[template.Context], object]


class ReuseNode(template.Node):
    def __init__(self, values: list[Reader], nodelist: NodeList) -> None:
        self.values, self.nodelist = values, nodelist

    def key(self, context: template.Context) -> tuple["ReuseNode", bytes]:
        values = [get_language(), *[read(context) for read in self.values]]
        return self, hashlib.sha256(repr(values).encode()).digest()

    def render(self, context: template.Context) -> str:
        key = self.key(context)
        with _lock:
            fragment = drawn.get(key)
        if fragment is None:
            fragment = self.nodelist.render(context)
            with _lock, suppress(ValueError):  # larger than all the room there is
                drawn[key] = fragment
        return fragment


@register.tag
def reuse(parser: Parser, token: Token) -> ReuseNode:
    values = [
        parser.compile_filter(word).resolve if "|" in word else _attribute(*word.split("."))
        for word in token.split_contents()[1:]
    ]
    nodelist = parser.parse(["endreuse"])
    parser.delete_first_token()
    return ReuseNode(values, nodelist)


def _attribute(variable: str, *names: str) -> Reader:
    """Quicker than a template's own lookup, and a misspelt attribute is an error."""

    def read(context: template.Context) -> object:
        value: Any = context.get(variable)
        for name in names:
            value = value and getattr(value, name)
        return value

    return read
