"""The release's routes, read from `routes.toml`, and a client that was written against them."""

import re
import tomllib
from collections import defaultdict
from dataclasses import dataclass
from functools import wraps
from pathlib import Path

from django.test import Client
from django.urls import resolve


@dataclass(frozen=True)
class Route:
    path: str
    methods: list[str]
    fields: set[str]

    @property
    def parameters(self) -> list[str]:
        return re.findall(r"\{(\w+)\}", self.path)


_LISTED = tomllib.loads(Path(__file__).with_name("routes.toml").read_text("utf-8"))
ROUTES = {
    name: Route(route["path"], route["methods"].split(), set(route.get("fields", "").split()))
    for name, route in _LISTED.items()
}


class Program(Client):
    """Knows paths and fields, and reads no markup.

    It sends a request that has an idempotency key twice, as if the first reply had been lost.
    """

    def __init__(self, *, htmx: bool) -> None:
        super().__init__(headers={"HX-Request": "true"} if htmx else {})
        self.htmx = htmx
        self.posted: dict[str, set[str]] = defaultdict(set)  # the names of fields, by route

    def submit(self, path: str, fields: dict | None = None, *, to: str | None = None) -> str:
        """Post a form that redirects, with htmx or without. Returns where it leads."""
        response = self._send(path, fields or {})
        assert response.status_code == 302
        location = response["Location"].partition("#")[0]  # a fragment names markup
        assert to in (None, location)
        return location

    def change(self, path: str, fields: dict | None = None, *, to: str) -> None:
        """Post a form that answers htmx with a partial, and otherwise redirects."""
        if self.htmx:
            self.expect(200, path, fields or {})
        else:
            self.submit(path, fields, to=to)

    def refused_tap(self, path: str, fields: dict, *, to: str) -> None:
        """A button has no form to show its error in, so without htmx it still redirects."""
        if self.htmx:
            self.expect(422, path, fields)
        else:
            self.submit(path, fields, to=to)

    def expect(self, status: int, path: str, fields: dict) -> None:
        assert self._send(path, fields).status_code == status

    def _send(self, path, fields):
        route = resolve(path.partition("?")[0]).url_name
        self.posted[route] |= {re.sub(r"_[0-9]+", "_N", name) for name in fields}
        if "key" in fields:
            self.post(path, fields)
            if "file" in fields:
                fields["file"].seek(0)
        return self.post(path, fields)


def posts_to(name: str):
    """Mark the test of a route, and fail it unless it sends exactly the listed fields."""

    def decorate(test):
        @wraps(test)
        def checked(**fixtures):
            test(**fixtures)
            assert dict(fixtures["program"].posted)[name] == ROUTES[name].fields

        checked.route = name
        return checked

    return decorate
