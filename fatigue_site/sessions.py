"""Sessions that last while they are used, in a cookie that no other site on the host touches.

Browsers share cookies between a host's ports, and every Django site calls its own `sessionid`.
That name is still read, for those who signed in under it, but is never set or deleted.
"""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any, cast

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions import middleware
from django.contrib.sessions.backends import db
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from characters.services.locking import writing
from fatigue_site.bodies import Application, Message, Receive, Send

SHARED_NAME = "sessionid"
HEALTH_PATH = "/healthz"
RENEW_AFTER = timedelta(days=1)


def session_key_in(cookies: Mapping[str, str]) -> str | None:
    return cookies.get(settings.SESSION_COOKIE_NAME) or cookies.get(SHARED_NAME)


class SessionStore(db.SessionStore):
    """The name of the class is part of the salt that stored sessions are signed with."""

    expires: datetime | None = None  # known once it has been loaded

    def _get_session_from_db(self) -> Any:
        if row := super()._get_session_from_db():  # type: ignore[misc]
            self.expires = row.expire_date
        return row

    def renew_if_due(self) -> bool:
        later = timezone.now() + timedelta(seconds=settings.SESSION_COOKIE_AGE)
        if self.expires is None or later - self.expires < RENEW_AFTER:
            return False
        # Unlike `save`, this is no error if another request has just ended the session.
        with writing():
            return bool(self.model.objects.filter(pk=self.session_key).update(expire_date=later))


class SessionMiddleware(middleware.SessionMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        # Django's sign-in check reads the session for every view, and would fail before this one
        # could say that the database does.
        is_health_check = request.path_info == HEALTH_PATH
        request.session = SessionStore(None if is_health_check else session_key_in(request.COOKIES))

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response = super().process_response(request, response)
        session, name = cast(SessionStore, request.session), settings.SESSION_COOKIE_NAME
        if session.modified:
            return response
        if session.expires is None:
            # Django deletes a cookie that it does not know, but by the time this reply arrives,
            # another may have put a new session there.
            response.cookies.pop(name, None)
        elif (
            response.status_code < 500
            and SESSION_KEY in session
            and (session.renew_if_due() or name not in request.COOKIES)
        ):
            response.set_cookie(
                name,
                session.session_key or "",
                max_age=settings.SESSION_COOKIE_AGE,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=settings.SESSION_COOKIE_HTTPONLY,
                samesite=settings.SESSION_COOKIE_SAMESITE,
            )
        return response


class EitherSessionCookie:
    """For sockets. It goes between Channels' CookieMiddleware and its SessionMiddleware."""

    def __init__(self, application: Application) -> None:
        self.application = application

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        cookies = {settings.SESSION_COOKIE_NAME: session_key_in(scope["cookies"])}
        await self.application(scope | {"cookies": scope["cookies"] | cookies}, receive, send)
