"""Publish and subscribe within one process: views publish versions, and WebSockets listen."""

import asyncio
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

# Sent in place of a version when permissions have changed, so that listeners check them again.
RECHECK = -1


class Listener:
    """Keeps only the newest version, so a slow socket builds up no queue."""

    def __init__(self) -> None:
        self.version = 0
        self.must_recheck = False
        self.woken = asyncio.Event()
        self.loop = asyncio.get_running_loop()

    def hear(self, version: int) -> None:
        self.must_recheck |= version == RECHECK
        self.version = max(self.version, version)
        self.woken.set()


_listeners: dict[str, set[Listener]] = {}
_lock = threading.Lock()


@contextmanager
def listening(topic: str) -> Iterator[Listener]:
    listener = Listener()
    with _lock:
        _listeners.setdefault(topic, set()).add(listener)
    try:
        yield listener
    finally:
        with _lock:
            _listeners[topic].remove(listener)
            if not _listeners[topic]:
                del _listeners[topic]


def deliver(news: Mapping[str, int]) -> None:
    """Give each topic's listeners its new version. It is thread-safe."""
    with _lock:
        for topic, version in news.items():
            for listener in _listeners.get(topic, ()):
                listener.loop.call_soon_threadsafe(listener.hear, version)


def recheck_all() -> None:
    with _lock:
        topics = list(_listeners)
    deliver(dict.fromkeys(topics, RECHECK))
