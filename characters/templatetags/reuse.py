"""`{% reuse a b %}…{% endreuse %}` draws its content once for each language and set of values.

The values must settle all that the content shows, so nothing is ever invalidated; the tests draw
it every time and compare. Django's own `{% cache %}` bounds the number of fragments, not their
size, and a fragment grows with what users type.
"""

import hashlib
import threading
from contextlib import suppress

from cachetools import LRUCache
from django import template
from django.template.base import FilterExpression, NodeList, Parser, Token
from django.utils.translation import get_language

MOST_CHARACTERS = 20_000_000  # a table in play has about 130,000 in use

register = template.Library()
drawn: LRUCache[tuple["ReuseNode", bytes], str] = LRUCache(
    MOST_CHARACTERS, getsizeof=lambda fragment: len(fragment) + 200
)
_lock = threading.Lock()


class ReuseNode(template.Node):
    def __init__(self, values: list[FilterExpression], nodelist: NodeList) -> None:
        self.values, self.nodelist = values, nodelist

    def key(self, context: template.Context) -> tuple["ReuseNode", bytes]:
        values = [get_language(), *(value.resolve(context) for value in self.values)]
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
    values = [parser.compile_filter(word) for word in token.split_contents()[1:]]
    nodelist = parser.parse(["endreuse"])
    parser.delete_first_token()
    return ReuseNode(values, nodelist)
