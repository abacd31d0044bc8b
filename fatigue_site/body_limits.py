"""How large a request's body may be. It is decided before any of the body is read."""

from functools import cache
from importlib import import_module

from channels.auth import get_user
from django.conf import settings
from django.http import parse_cookie
from django.urls import reverse

from fatigue_site.bodies import Limit, Message

UPLOAD_LIMIT = 64 * 2**20 + 4096  # the largest export file, and the form around it


async def limit_for(scope: Message) -> Limit:
    usual = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    if scope["method"] != "POST" or scope["path"] != _import_path():
        return Limit(usual)
    if await _is_signed_in(scope):
        return Limit(UPLOAD_LIMIT)
    return Limit(usual, advice="Sign in, and import the file again.")


@cache
def _import_path() -> str:
    """Cached, since every tap is compared with it in the event loop."""
    return reverse("import")


async def _is_signed_in(scope: Message) -> bool:
    sessions = import_module(settings.SESSION_ENGINE)  # it needs the apps to be loaded
    headers = (value.decode("latin-1") for name, value in scope["headers"] if name == b"cookie")
    key = sessions.session_key_in(parse_cookie("; ".join(headers)))
    user = await get_user({"session": sessions.SessionStore(key)})
    return bool(user.is_authenticated)
