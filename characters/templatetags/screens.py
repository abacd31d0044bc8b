"""The plumbing of buttons and forms."""

import secrets
from collections.abc import Container, Mapping
from functools import lru_cache
from typing import Any

from django import template
from django.template import Context
from django.template.defaulttags import CsrfTokenNode
from django.urls import reverse
from django.utils.html import format_html

from characters.models import Character
from rules.system import AnySystem

register = template.Library()


@register.filter
def part(system: AnySystem, name: str) -> str:
    """The path of one of a game system's own templates."""
    return f"systems/{system.key}/{name}.html"


@register.simple_tag(takes_context=True)
def form_keys(context: Context) -> str:
    """The CSRF token, and the key by which a repeat of this request counts once."""
    key = format_html('<input type="hidden" name="key" value="{}">', secrets.token_urlsafe(12))
    return format_html("{}{}", CsrfTokenNode().render(context), key)


@register.simple_tag(takes_context=True)
def tap(context: Context, character: Character, do: str) -> str:
    """The attributes of a button that plays a step at once."""
    return format_html('form="taps" formaction="{}"', _url(context, "step", character.pk, do))


@register.simple_tag(takes_context=True)
def posts(context: Context, route: str, *args: object) -> str:
    """The attributes of a form that is sent in place, or as a page without JavaScript."""
    url = _url(context, route, *args)
    return format_html('method="post" action="{0}" hx-post="{0}" hx-sync="this:drop"', url)


@register.simple_tag(takes_context=True)
def live(context: Context, screen: str, pk: int, version: int, page: str = "") -> str:
    """The attributes of a screen that keeps itself up to date, or of a `page` that follows one."""
    url = _reverse(page or screen, (pk,), None)
    # `runserver` has no sockets, so its pages poll from the start.
    socket = f"/live/{screen}/{pk}/" if "asgi.scope" in context["request"].META else ""
    attributes = 'id="{}-{}" data-url="{}" data-socket="{}" data-version="{}"'
    return format_html(attributes, page or screen, pk, url, socket, version)


@register.simple_tag(takes_context=True)
def opens(context: Context, route: str, *args: object) -> str:
    """The attributes of a link whose form opens in place, or as a page without JavaScript."""
    return format_html('href="{0}" hx-get="{0}"', _url(context, route, *args))


@register.filter
def lookup(mapping: Mapping[Any, Any], key: object) -> Any:
    return mapping[key]


@register.filter
def among(one: object, others: Container[object]) -> bool:
    return one in others


@register.filter
def keeping_price(hint: str) -> str:
    """A hint that is too long for its button loses its middle, and not its last word."""
    start, _, price = hint.rpartition(" ")
    return format_html('<small class="priced"><span>{}</span> {}</small>', start, price)


@register.simple_tag
def icon(name: str) -> str:
    return format_html('<svg class="icon" aria-hidden="true"><use href="#icon-{}"/></svg>', name)


def _url(context: Context, route: str, *args: object) -> str:
    return _reverse(route, args, context.get("on"))


@lru_cache(maxsize=10_000)  # a screen has dozens of buttons, and `reverse` is slow
def _reverse(route: str, args: tuple[object, ...], on: str | None) -> str:
    return reverse(route, args=args, query={"on": on} if on else None)
