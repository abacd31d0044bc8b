"""The plumbing of buttons and forms."""

import secrets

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
def opens(context: Context, route: str, *args: object) -> str:
    """The attributes of a link whose form opens in place, or as a page without JavaScript."""
    return format_html('href="{0}" hx-get="{0}"', _url(context, route, *args))


@register.simple_tag
def icon(name: str) -> str:
    return format_html('<svg class="icon" aria-hidden="true"><use href="#icon-{}"/></svg>', name)


def _url(context: Context, route: str, *args: object) -> str:
    return reverse(route, args=args) + (f"?on={context['on']}" if "on" in context else "")
