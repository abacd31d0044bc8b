"""A POST that has a `key` field is carried out once, and a repeat gets the first one's outcome.

The receipt is written last, in the transaction of the change. Of two simultaneous requests, the
later one either breaks the receipt's unique constraint and is rolled back, or is refused because of
what the earlier one did. In both cases it then finds the earlier one's receipt.
"""

import json
from collections.abc import Callable
from datetime import timedelta
from typing import Any, cast
from uuid import NAMESPACE_URL, UUID, uuid5

from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponseBase
from django.middleware.csrf import get_token
from django.utils import timezone
from django.utils.crypto import salted_hmac

from characters.models import Receipt
from characters.services.lazy_transaction import lazy_transaction
from characters.web import repeats
from characters.web.requests import Request

SAME_BROWSER_FOR = timedelta(minutes=1)
NOT_PART_OF_A_PRESS = {"csrfmiddlewaretoken", "at"}


class IdempotencyMiddleware:
    """Answers a repeat before the CSRF and sign-in checks, which the first request may have made
    it fail. That is safe: a repeat changes nothing, and only its sender knows the key.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if request.method != "POST" or not request.POST.get("key"):
            return self.get_response(request)
        press = Press(cast(Request, request))
        if repeat := press.answer_if_repeat():
            return repeat
        try:
            with lazy_transaction() as writes:
                response = self.get_response(request)
                if response.status_code >= 500:
                    transaction.set_rollback(True)
                elif response.status_code < 400 and (writes.count or press.request.screen_outcome):
                    press.write_receipt(response)
                    return response
        except IntegrityError:
            if repeat := press.answer_if_repeat():
                return repeat
            raise
        return press.answer_if_repeat() or response


class Press:
    """A request, and who sent it as things stood before its view ran.

    A press is known by its user. One that has no user yet, or that signs in or out, is known by
    its browser's CSRF cookie, and only for a minute, since its repeat is handed the session.
    """

    def __init__(self, request: Request) -> None:
        self.request = request
        request.screen_outcome = {}
        self.users_key = _users_key(request) if request.user.pk else None
        self.session_key = request.session.session_key
        self.csrf_secret = _csrf_secret(request)

    def answer_if_repeat(self) -> HttpResponseBase | None:
        keys = _browsers_keys(self.request, self.csrf_secret)
        if self.users_key:
            keys.add(self.users_key)
        for receipt in Receipt.objects.valid_for(keys):
            if "session" not in receipt.outcome_json or self._resume_session(receipt.outcome_json):
                return repeats.answer(self.request, receipt.outcome_json)
            receipt.delete()  # they have signed out since, so this is a new try at signing in
        return None

    def write_receipt(self, response: HttpResponseBase) -> None:
        request = self.request
        outcome = repeats.outcome_of(request, response)
        if self.users_key and not self._has_signed_in_or_out():
            Receipt.objects.create(key=self.users_key, outcome_json=outcome)
            return
        if not request.session.is_empty():
            request.session.save()  # now, so that it commits with the receipt
        outcome |= {"session": request.session.session_key, "csrf": _csrf_secret(request)}
        Receipt.objects.expired().delete()
        # Signing in changes the CSRF cookie, and the repeat may come with either one.
        expires = timezone.now() + SAME_BROWSER_FOR
        Receipt.objects.bulk_create(
            Receipt(key=key, outcome_json=outcome, expires=expires)
            for key in _browsers_keys(request, self.csrf_secret, _csrf_secret(request))
        )

    def _has_signed_in_or_out(self) -> bool:
        is_rotated = self.csrf_secret not in (None, _csrf_secret(self.request))
        return is_rotated or self.request.session.session_key != self.session_key

    def _resume_session(self, outcome: dict[str, Any]) -> bool:
        """Have the reply set the cookies that the first one did, unless that session has ended."""
        session = type(self.request.session)(outcome["session"])
        if outcome["session"] and not session.keys():
            return False
        session.modified = True
        self.request.session = session
        if outcome["csrf"]:
            self.request.META["CSRF_COOKIE"] = outcome["csrf"]
            get_token(self.request)
        return True


def _csrf_secret(request: HttpRequest) -> str | None:
    return request.META.get("CSRF_COOKIE")


def _fields(request: HttpRequest) -> list[tuple[str, list[str]]]:
    """All of them count: without JavaScript, the buttons of a page share one `key` field."""
    fields = [field for field in request.POST.lists() if field[0] not in NOT_PART_OF_A_PRESS]
    files = [
        (name, [f"{file} {file.size}" for file in sent]) for name, sent in request.FILES.lists()
    ]
    return sorted(fields + files)


def _users_key(request: Request) -> UUID:
    """Stored receipts depend on this formula. It has no secret in it, so passwords stay out."""
    fields = [field for field in _fields(request) if "password" not in field[0]]
    return uuid5(NAMESPACE_URL, json.dumps([request.user.pk, request.path, fields]))


def _browsers_keys(request: HttpRequest, *csrf_secrets: str | None) -> set[UUID]:
    """An HMAC with SECRET_KEY, so that a password must match but cannot be guessed from it."""
    texts = [json.dumps([each, request.path, _fields(request)]) for each in csrf_secrets if each]
    digests = [salted_hmac("receipt", text, algorithm="sha256").digest() for text in texts]
    return {UUID(bytes=digest[:16]) for digest in digests}
