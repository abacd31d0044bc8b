from collections.abc import Mapping
from functools import partial

from django.db import connection, transaction

from characters.live import hub, relay


def topic(screen: str, pk: int) -> str:
    """`screen` is `sheet`, `board` or `roster`."""
    return f"{screen}:{pk}"


def announce(news: Mapping[str, int]) -> None:
    """Publish a new version for each topic, if and when the transaction commits."""
    if connection.vendor == "postgresql":
        relay.notify(news)
    else:
        transaction.on_commit(partial(hub.deliver, news), robust=True)
