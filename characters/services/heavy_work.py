"""Large jobs, such as an import or the forecast of a party of 300, take turns in each process.

One job at a time bounds the server's memory. A job that waits holds a thread and a database
connection, so only so many may wait, and the server has that many of each to spare for them.
"""

import sys
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

MOST_JOBS = 5  # one runs, and the others wait
LONGEST_WAIT = 120  # seconds

# A tap gives up the GIL for every row that it reads. Beside a thread that only computes, it gets
# the GIL back after the switch interval, which by default is 5 ms: 2.5 s for 500 items.
SWITCH_INTERVAL = 0.0001

_threads = deque[int]()  # in the order that they came, so the first one's job is running
_turns = threading.Condition()


class Busy(Exception):
    """Too many large jobs are waiting. Nothing has been done, and a later try may succeed."""


@contextmanager
def heavy_job() -> Iterator[None]:
    """Wait for this thread's turn, or raise `Busy`. Inside another such block it does nothing.

    Enter it before any database lock, since the job that is running may need that lock to finish.
    """
    if _has_turn():
        yield
    else:
        with _turn(), _giving_way():
            yield


def _has_turn() -> bool:
    with _turns:
        return bool(_threads) and _threads[0] == threading.get_ident()


@contextmanager
def _turn() -> Iterator[None]:
    with _turns:
        if len(_threads) >= MOST_JOBS:
            raise Busy
        _threads.append(threading.get_ident())
    try:
        with _turns:
            if not _turns.wait_for(_has_turn, LONGEST_WAIT):
                raise Busy
        yield
    finally:
        with _turns:
            _threads.remove(threading.get_ident())
            _turns.notify_all()


@contextmanager
def _giving_way() -> Iterator[None]:
    usual = sys.getswitchinterval()
    sys.setswitchinterval(SWITCH_INTERVAL)
    try:
        yield
    finally:
        sys.setswitchinterval(usual)
