"""Bringing the notices that `services/notices.py` has stored to a user's open sheet or roster."""

from django.contrib.messages import INFO
from django.contrib.messages.storage.base import Message
from django.http import HttpResponse
from django.template.loader import render_to_string

from characters.models import Character, Entry, Notice, User
from characters.pages.screens import Screen
from characters.web.requests import Request
from characters.web.updates import shown_by
from rules.wording import say


def missed_on(request: Request, screen: Screen) -> str:
    """What the user has been told since the version of this screen that their page shows.

    Going by the version tells each open page once, and lets a GET leave the database alone.
    """
    shown = shown_by(request, screen)
    own_change = 1 if request.method == "POST" else 0
    if shown is None or screen.version <= shown.version + own_change:
        return ""
    subject = Notice.Subject.SHEET if screen.topic == "sheet" else Notice.Subject.PARTY
    notices = request.user.notices.all().about(subject, screen.pk)
    notice = notices.filter(version__gt=shown.version, version__lte=screen.version).first()
    return say(notice.reason) if notice else ""


def why_alone(user: User, character: Character) -> str:
    """For a sheet that is opened afresh, while leaving its party is the newest line of its log."""
    if character.party_id or not (character.latest and character.latest.kind == Entry.Kind.PARTY):
        return ""
    notices = user.notices.all().about(Notice.Subject.SHEET, character.pk)
    notice = notices.filter(version=character.version).first()
    return say(notice.reason) if notice else ""


def with_missed(request: Request, screen: Screen, update: HttpResponse) -> HttpResponse:
    """Add what the page has missed to the reply that updates it."""
    if text := missed_on(request, screen):
        update.write(render_to_string("parties/notice.html", {"message": Message(INFO, text)}))
    return update
