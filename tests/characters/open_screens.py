"""A sheet or a board that stays open in a browser, and is only ever patched by replies.

It does what `static/js/screen.js`, `swaps.js` and `panes.js` do, with htmx's out-of-band swaps.
"""

import copy
import re
from difflib import unified_diff

import pytest
from bs4 import Comment, Tag

from characters.pages.sheet import pane_url
from tests.cast import HTMX
from tests.pages import Page

TOKENS = ("csrfmiddlewaretoken", "key")


class OpenScreen:
    """Shows every part, as a board does, or a sheet on a laptop."""

    def __init__(self, visitor, url):
        self.visitor, self.url = visitor, url
        self.page = visitor.open(url)
        self.document = self.page.element
        self.screen = self.document.select_one("[data-screen]")

    @property
    def headers(self):
        parts = [part for part in self.screen.select("[data-stamp]") if self.wants(part)]
        stamps = [f"{part['id']}:{part['data-stamp']}" for part in parts]
        shown = [self.screen["data-screen"], self.screen["data-version"], *stamps]
        return HTMX | {"Screen-Shown": " ".join(shown)}

    def wants(self, part):
        return True

    def poll(self):
        return self.apply(self.visitor.get(self.url, headers=self.headers))

    def post(self, url, **fields):
        return self.apply(self.visitor.post(url, fields, headers=self.headers))

    def press(self, button):
        """`button` is a name, or one of `pressable`."""
        button = self.now.button(button) if isinstance(button, str) else button
        sent = button.as_submitted
        return self.post(sent.url, **sent.fields)

    @property
    def now(self):
        return Page(self.page.response, self.document)

    @property
    def pressable(self):
        """The buttons that are answered with an update. The others load a new page."""
        buttons = self.now.select("button[form=taps]:not([formaction*='/archive/'], #restore)")
        return [each for each in buttons if not each.disabled and self._is_wanted(each.element)]

    def apply(self, response):
        reply = Page(response)
        if response.status_code == 204:
            return reply
        assert response.status_code in (200, 422)
        name, self.screen["data-version"] = response["Screen"].split()
        assert name == self.screen["data-screen"]
        self.document.title.string = reply.element.title.string
        for part in outermost_parts(reply):
            self._swap(copy.copy(part))
        return reply

    def _swap(self, part):
        style, _, selector = part["hx-swap-oob"].partition(":")
        [target] = self.document.select(selector or f"#{part['id']}")
        if style == "morph":
            for kept in part.select("[data-keep]"):
                if shown := target.find(id=kept["id"]):
                    kept.replace_with(shown)
            target.replace_with(part)
        elif style == "afterbegin":
            for child in reversed(list(part.contents)):
                target.insert(0, child)
        elif style == "beforeend":
            target.extend(list(part.contents))
        else:
            assert style == "innerHTML"
            target.clear()
            target.extend(list(part.contents))

    def check(self, story=""):
        """Catch up if the socket would announce a version, and compare with a fresh load."""
        fresh = self.visitor.open(self.url).element
        if fresh.select_one("[data-screen]")["data-version"] != self.screen["data-version"]:
            self.poll()
        outlines = self._outline(self.document), self._outline(fresh)
        differences = "\n".join(unified_diff(*outlines, "open", "fresh", lineterm=""))
        if differences:
            pytest.fail(f"Stale {story}:\n{differences}")

    def _is_wanted(self, element):
        part = element.find_parent(attrs={"data-stamp": True})
        return part is None or self.wants(part)

    def _outline(self, document):
        return [document.title.string, *self._lines(document.select_one("[data-screen]"))]

    def _lines(self, node):
        """A line for each tag and text, without what differs between any two loads."""
        if not isinstance(node, Tag):
            if node.strip() and not isinstance(node, Comment):
                yield " ".join(node.split())
        elif node.get("id") in ("recap-lines", "recap-later"):  # fetched apart from any update
            yield f"<{node['id']}>"
        elif node.get("id") == "notices" or node.name == "time":
            yield f"<{node.name}>"
        elif node.has_attr("data-stamp") and not self.wants(node):
            yield f"<{node['id']}, out of sight>"
        elif node.name == "details" and node.parent.get("id") == "party-log":
            # Taps add lines to a fold that a fresh page would cut short, so compare all of it.
            yield f"<{node['id']}> {node.summary.string}"
            for line in lines_of_fold(self.visitor, Page(self.page.response, node), loading=False):
                yield from self._lines(line.element)
        else:
            yield f"<{node.name} {_attributes(node)}>"
            for child in node.children:
                yield from self._lines(child)
            yield f"</{node.name}>"


class PhoneSheet(OpenScreen):
    """Shows one pane at a time."""

    def __init__(self, visitor, character):
        self.character = character
        super().__init__(visitor, character.get_absolute_url())

    def wants(self, part):
        return part.has_attr("data-eager") or part["id"] == self.screen["data-pane"]

    def show(self, pane):
        self.url, self.screen["data-pane"] = pane_url(self.character, pane), pane
        for tab in self.screen.select("nav a[data-pane]"):
            tab["aria-current"] = "page" if tab["data-pane"] == pane else "false"
        return self.poll()


def outermost_parts(reply):
    parts = reply.element.select("[hx-swap-oob]")
    return [part for part in parts if not part.find_parent(attrs={"hx-swap-oob": True})]


def ids_of_parts(reply):
    return {part["id"] for part in outermost_parts(reply) if part.has_attr("id")}


def lines_of_fold(visitor, fold, *, loading=True):
    """Its lines, with those that load on demand. Without `loading`, a closed fold stays closed."""
    lines = fold.select("li")
    if loading or fold.element.has_attr("open"):
        while more := fold.select("[hx-get*='/log/lines/']"):
            fold = visitor.open(more[0]["hx-get"], headers=HTMX)
            lines += fold.select("li")
    return lines


def _attributes(tag):
    attributes = dict(tag.attrs)
    if attributes.get("name") in TOKENS:
        del attributes["value"]
    if attributes.get("id") in ("undo", "redo", "why"):
        # These name the pane to come back to, which only a browser without JavaScript needs.
        return {name: re.sub(r"\?on=\w+", "", str(value)) for name, value in attributes.items()}
    return attributes
