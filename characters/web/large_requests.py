"""A request that proves large starts again as a large job, and keeps other tables waiting little.

It then waits for its turn, works without the locks, takes them only to write, and renders the
screen that it answers with after it has let them go.
"""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from django.contrib import auth
from django.db import transaction
from django.http import HttpRequest, HttpResponseBase

from characters import workload
from characters.services.heavy_work import Busy, heavy_job
from characters.services.late_locks import Overtaken, locking_late
from characters.services.locking import database_lock
from characters.web import errors
from characters.web.repeats import MessageStorage
from characters.web.unrendered import Unrendered, rendering_later

TRIES = 5  # of a change that others at its table keep overtaking


class LargeRequestMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        user = request.user

        def may_start_again() -> bool:
            """Neither signing in nor reading an upload can be rolled back."""
            return request.user is user and not request.FILES

        with suppress(workload.TooLarge), workload.counting(may_start_again):
            return self.get_response(request)
        try:
            with heavy_job(), _no_full_collections():
                return self._change(request) if request.method == "POST" else self._again(request)
        except Busy:
            return errors.busy(request)

    def _change(self, request: HttpRequest) -> HttpResponseBase:
        for _ in range(TRIES):
            try:
                with rendering_later(), locking_late(database_lock()):
                    response = self._again(request)
                    if response.status_code >= 500:
                        transaction.set_rollback(True)
            except Overtaken:
                continue
            return response.rendered() if isinstance(response, Unrendered) else response
        raise Busy

    def _again(self, request: Any) -> HttpResponseBase:
        """Without what the earlier try did to the user in memory, or had to tell them."""
        gc.collect()  # what earlier tries and jobs have left
        request.user, request._messages = auth.get_user(request), MessageStorage(request)
        return self.get_response(request)


@contextmanager
def _no_full_collections() -> Iterator[None]:
    """Each stops every thread, for up to half a second once a large party has been read."""
    young, middle, old = gc.get_threshold()
    gc.set_threshold(young, middle, 2**30)
    try:
        yield
    finally:
        gc.set_threshold(young, middle, old)
