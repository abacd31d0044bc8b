"""Keeping one user's pasted texts from taking the server's time from everyone else.

A count of requests would not do: a list is previewed at every pause in typing, and a hostile text
costs hundreds of times what a real one does. So each is charged the time that it took.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import wraps
from math import ceil
from time import thread_time
from typing import Concatenate, ParamSpec

from django.http import HttpResponse

from characters.services.heavy_work import heavy_job
from characters.web.requests import Request
from characters.web.throttles import PASTES

P = ParamSpec("P")

LONG = 10_000  # bytes. The worst text that is shorter is read in a third of a second.


def reads_pasted_text(
    view: Callable[Concatenate[Request, P], HttpResponse],
) -> Callable[Concatenate[Request, P], HttpResponse]:
    @wraps(view)
    def limited(request: Request, /, *args: P.args, **options: P.kwargs) -> HttpResponse:
        if request.method != "POST":
            return view(request, *args, **options)
        PASTES.check(request)  # before it takes a place among the jobs that wait
        is_long = int(request.headers.get("Content-Length") or 0) > LONG
        with heavy_job() if is_long else nullcontext(), _charged(request):
            return view(request, *args, **options)

    return limited


@contextmanager
def _charged(request: Request) -> Iterator[None]:
    PASTES.check(request)
    start = thread_time()
    try:
        yield
    finally:
        PASTES.count(request, amount=ceil(1000 * (thread_time() - start)))
