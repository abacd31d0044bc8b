"""The screen that answers a large change is rendered once the change is committed."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.http import HttpResponse

_is_put_off = ContextVar("rendering_later", default=False)


class Unrendered(HttpResponse):
    """It takes a status and headers meanwhile."""

    def __init__(self, render: Callable[[], HttpResponse]) -> None:
        super().__init__()
        self._render = render

    def rendered(self) -> HttpResponse:
        screen = self._render()
        self.content = screen.content
        for name, value in screen.items():
            self[name] = value
        return self


@contextmanager
def rendering_later() -> Iterator[None]:
    token = _is_put_off.set(True)
    try:
        yield
    finally:
        _is_put_off.reset(token)


def now_or_later(render: Callable[[], HttpResponse]) -> HttpResponse:
    """`render` must answer with status 200."""
    return Unrendered(render) if _is_put_off.get() else render()
