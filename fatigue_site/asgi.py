"""What uvicorn serves: the pages, and the sockets that keep them live."""

import gc
from importlib import import_module
from typing import Any, cast

from a2wsgi import WSGIMiddleware
from channels.auth import AuthMiddleware
from channels.routing import ProtocolTypeRouter, URLRouter
from channels.sessions import CookieMiddleware, SessionMiddleware
from django.conf import settings
from django.db import connection

from characters.live import relay
from characters.services import heavy_work
from fatigue_site import wsgi
from fatigue_site.bodies import Application, WholeBodies
from fatigue_site.body_limits import limit_for
from fatigue_site.turns import InTurn


def _threads(count: int) -> Application:
    return WSGIMiddleware(cast(Any, wsgi.application), workers=count)


def _views() -> Application:
    threads = settings.THREADS + heavy_work.MOST_JOBS
    if connection.vendor == "sqlite":
        return InTurn(usual=_threads(1), spare=_threads(threads - 1))
    return _threads(threads)  # one can work while another waits for the database


def _sockets() -> Application:
    # These need the apps that `wsgi` has loaded.
    urls, sessions = import_module("characters.socket_urls"), import_module(settings.SESSION_ENGINE)
    signed_in = SessionMiddleware(AuthMiddleware(URLRouter(urls.urlpatterns)))
    return cast(Application, CookieMiddleware(sessions.EitherSessionCookie(signed_in)))


application = ProtocolTypeRouter(
    {"http": WholeBodies(_views(), limit_for), "websocket": _sockets()}
)
relay.start_listening()
# A full garbage collection pauses every request. This leaves the imported objects out of it.
gc.freeze()
