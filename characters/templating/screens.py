"""The plumbing of buttons and forms."""

import secrets
from functools import cache, lru_cache

from django.urls import reverse
from jinja2 import pass_context
from jinja2.runtime import Context
from markupsafe import Markup, escape

from characters.models import Character
from rules.system import AnySystem


def part(system: AnySystem, name: str) -> str:
    """The path of one of a game system's own templates."""
    return f"systems/{system.key}/{name}.html"


@pass_context
def form_keys(context: Context) -> str:
    """The CSRF token, and the key by which a repeat of this request counts once."""
    return Markup(
        f'<input type="hidden" name="csrfmiddlewaretoken" value="{context["csrf_token"]}">'
        f'<input type="hidden" name="key" value="{secrets.token_urlsafe(12)}">'
    )


@pass_context
def tap(context: Context, character: Character, do: str) -> str:
    """The attributes of a button that plays a step at once."""
    return _linking('form="taps" formaction="{0}"', context.get("on"), "step", character.pk, do)


@pass_context
def posts(context: Context, route: str, *args: object) -> str:
    """The attributes of a form that is sent in place, or as a page without JavaScript."""
    attributes = 'method="post" action="{0}" hx-post="{0}" hx-sync="this:drop"'
    return _linking(attributes, context.get("on"), route, *args)


@pass_context
def opens(context: Context, route: str, *args: object) -> str:
    """The attributes of a link whose form opens in place, or as a page without JavaScript."""
    return _linking('href="{0}" hx-get="{0}"', context.get("on"), route, *args)


@pass_context
def live(context: Context, screen: str, pk: int, version: int, page: str = "") -> str:
    """The attributes of a screen that keeps itself up to date, or of a `page` that follows one."""
    # `runserver` has no sockets, so its pages poll from the start.
    socket = f"/live/{screen}/{pk}/" if "asgi.scope" in context["request"].META else ""
    attributes = Markup('id="%s-%s" data-url="%s" data-socket="%s" data-version="%s"')
    return attributes % (page or screen, pk, url(page or screen, pk), socket, version)


def url(route: str, *args: object) -> str:
    return _linking("{0}", None, route, *args)


def keeping_price(hint: str) -> str:
    """A hint that is too long for its button loses its middle, and not its last word."""
    start, _, price = hint.rpartition(" ")
    return Markup(f'<small class="priced"><span>{escape(start)}</span> {escape(price)}</small>')


@cache
def icon(name: str) -> str:
    return Markup('<svg class="icon" aria-hidden="true"><use href="#icon-%s"/></svg>') % name


@lru_cache(maxsize=10_000)  # a screen has dozens of buttons, and `reverse` is slow
def _linking(markup: str, on: str | None, route: str, *args: object) -> str:
    return Markup(markup).format(reverse(route, args=args, query={"on": on} if on else None))


FILTERS = {"keeping_price": keeping_price, "part": part}
GLOBALS = {each.__name__: each for each in (form_keys, icon, live, opens, posts, tap, url)}
