"""When each user was last here. No column says so, but a session in use is renewed every day."""

from datetime import datetime, timedelta

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session


def last_visits() -> dict[int, datetime]:
    """To within a day, by user id. Someone who is signed in nowhere is left out."""
    lifetime = timedelta(seconds=settings.SESSION_COOKIE_AGE)
    return {
        int(user_pk): session.expire_date - lifetime
        for session in Session.objects.order_by("expire_date")  # so that a user's newest wins
        if (user_pk := session.get_decoded().get(SESSION_KEY))
    }
