"""`{% reuse a, b %}…{% endreuse %}` draws its content once for each language and set of values.

The values must settle all that the content shows, so nothing is ever invalidated; the tests draw
it every time and compare. Django's own caches bound the number of fragments, not their size, and
a fragment grows with what users type.
"""

import hashlib
import threading
from collections.abc import Callable
from contextlib import suppress
from itertools import count

from cachetools import LRUCache
from django.utils.translation import get_language
from jinja2 import nodes
from jinja2.ext import Extension
from jinja2.parser import Parser

MOST_CHARACTERS = 20_000_000  # a table in play has about 130,000 in use

drawn: LRUCache[bytes, str] = LRUCache(MOST_CHARACTERS, getsizeof=lambda text: len(text) + 200)
_lock = threading.Lock()
_tags = count()  # so that a template which is edited and loaded again starts afresh


class Reuse(Extension):
    tags = {"reuse"}

    def parse(self, parser: Parser) -> nodes.Node:
        line = next(parser.stream).lineno
        place = nodes.Const(f"{parser.name}, line {line}, tag {next(_tags)}")
        values = parser.parse_tuple()
        body = parser.parse_statements(("name:endreuse",), drop_needle=True)
        return nodes.CallBlock(self.call_method("draw", [place, values]), [], [], body, lineno=line)

    def draw(self, place: str, values: object, caller: Callable[[], str]) -> str:
        key = hashlib.sha256(repr((place, get_language(), values)).encode()).digest()
        with _lock:
            fragment = drawn.get(key)
        if fragment is None:
            fragment = caller()
            with _lock, suppress(ValueError):  # larger than all the room there is
                drawn[key] = fragment
        return fragment
