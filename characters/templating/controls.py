"""The attributes and hidden fields that make buttons, links and forms work.

`on` names the place that a control stands in, such as "board" or "gear". The reply goes there.
"""

import secrets
import time
from functools import lru_cache

from django.http import HttpRequest
from django.urls import reverse
from jinja2 import pass_context
from jinja2.runtime import Context
from markupsafe import Markup

from characters.pages.screens import Screen
from rules.system import AnySystem
from rules.systems import SYSTEMS

# The steps that count for each press, however quick. For all others, a double tap is one press.
PAID_EACH_TIME = frozenset(do for system in SYSTEMS.values() for do in system.fights.strikable)
# The steps that share a button, which turns into the other as soon as it is pressed.
OPPOSITES = {"drop": "pick_up", "pick_up": "drop"}


def system_template(system: AnySystem, name: str) -> str:
    """The path of one of a game system's own templates."""
    return f"systems/{system.key}/{name}.html"


@pass_context
def form_tokens(context: Context) -> Markup:
    """The CSRF token, and the idempotency key by which a repeat of the request counts once."""
    return Markup(
        f'<input type="hidden" name="csrfmiddlewaretoken" value="{context["csrf_token"]}">'
        f'<input type="hidden" name="key" value="{secrets.token_urlsafe(12)}">'
    )


def taps(route: str, *args: object, on: str = "") -> Markup:
    """For a button whose press waits in the browser's queue until the server has answered."""
    return _with_url('form="taps" formaction="{0}"', route, args, on)


def plays(character_pk: int, do: str, on: str = "") -> Markup:
    """For a button that plays a step at once."""
    attributes = taps("step", character_pk, do, on=on)
    if do in PAID_EACH_TIME:
        return attributes + Markup(" data-paid-each-time")
    if do in OPPOSITES:
        opposite = (character_pk, OPPOSITES[do])
        return attributes + _with_url(' data-opposite="{0}"', "step", opposite, on)
    return attributes


def sends(route: str, *args: object, on: str = "") -> Markup:
    """For a queued button that names what it acts on, so that a repeat while it waits is none."""
    marks = " data-command data-ends-round" if route == "end_rounds" else " data-command"
    return taps(route, *args, on=on) + Markup(marks)


def posts(route: str, *args: object, on: str = "") -> Markup:
    """For a dialog's form, which the queue sends, or the browser if it has no JavaScript."""
    return _with_url('method="post" action="{0}" hx-post="{0}"', route, args, on)


def opens(route: str, *args: object, on: str = "") -> Markup:
    """For a link that opens in the dialog, or as a page without JavaScript."""
    return _with_url('href="{0}" hx-get="{0}"', route, args, on)


@pass_context
def posts_to(context: Context, address: str) -> Markup:
    """For the form of a `Prompt`, which is answered in the dialog only if it stands in one."""
    staying = ' hx-post="{0}"' if context["in_dialog"] else ""
    return Markup('method="post" action="{0}"' + staying).format(address)


@pass_context
def leads_to(context: Context, address: str) -> Markup:
    """As `posts_to`, for a link to another prompt."""
    staying = ' hx-get="{0}"' if context["in_dialog"] else ""
    return Markup('href="{0}"' + staying).format(address)


def previewed_by(address: str) -> Markup:
    """For an element in a form, which fetches a preview of the fields while they are typed in."""
    return Markup(
        'hx-get="{}" hx-trigger="input from:closest form delay:100ms" hx-include="closest form" '
        'hx-params="not csrfmiddlewaretoken,key,shown" hx-sync="this:replace" data-quiet'
    ).format(address)


def url(route: str, *args: object, on: str = "") -> Markup:
    return _with_url("{0}", route, args, on)


def rules_for(request: HttpRequest) -> str:
    """The rules that hold on a page: its party's or its character's, if it has one.

    It goes by the address, so that no view has to remember it.
    """
    named = request.resolver_match.kwargs if request.resolver_match else {}
    if invitation := named.get("invitation"):
        return reverse("invited_rules", args=[invitation])
    if pk := named.get("pk"):
        for home, rules in (("party", "party_rules"), ("sheet", "character_rules")):
            if request.path.startswith(reverse(home, args=[pk])):
                return reverse(rules, args=[pk])
    return reverse("rules_index")


@pass_context
def live(context: Context, screen: Screen) -> Markup:
    """For the element that holds a screen. `static/js/screen.js` reads these."""
    # `runserver` has no sockets, so its pages poll from the start.
    has_sockets = "asgi.scope" in context["request"].META
    socket = f"/live/{screen.topic}/{screen.pk}/" if has_sockets else ""
    markup = Markup('data-screen="{}" data-version="{}" data-socket="{}"')
    return markup.format(screen.name, screen.version, socket)


def server_time() -> int:
    """In milliseconds since the epoch. `static/js/clock.js` counts on from it."""
    return time.time_ns() // 1_000_000


def icon(name: str) -> Markup:
    return Markup(f'<svg class="icon" aria-hidden="true"><use href="#icon-{name}"/></svg>')


@lru_cache(maxsize=10_000)  # a screen has dozens of buttons, and `reverse` is slow
def _with_url(markup: str, route: str, args: tuple[object, ...], on: str) -> Markup:
    return Markup(markup).format(reverse(route, args=args, query={"on": on} if on else None))


FILTERS = {"system_template": system_template}
GLOBALS = {
    each.__name__: each
    for each in (
        *(form_tokens, icon, live, server_time, url),
        *(leads_to, opens, plays, posts, posts_to, previewed_by, rules_for, sends, taps),
    )
}
