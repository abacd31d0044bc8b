"""Carries versions between worker processes, through PostgreSQL's LISTEN and NOTIFY."""

import json
import logging
import threading
import time
from collections.abc import Mapping
from itertools import islice

from django.db import connection

from characters.live import hub

CHANNEL = "fatigue_sheet"
LISTENER = "fatigue-sheet listener"  # its name in pg_stat_activity
TOPICS_AT_ONCE = 150  # a notification holds under 8000 bytes
RETRY_AFTER = 0.5

logger = logging.getLogger(__name__)


def notify(news: Mapping[str, int]) -> None:
    """PostgreSQL passes it on, to this process too, if and when the transaction commits."""
    topics = iter(news.items())
    with connection.cursor() as cursor:
        while some := dict(islice(topics, TOPICS_AT_ONCE)):
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, json.dumps(some)])


def start_listening() -> None:
    # A thread, since psycopg's async connections do not work in Windows' default event loop.
    if connection.vendor == "postgresql":
        threading.Thread(target=_listen, name="relay", daemon=True).start()


def _listen() -> None:
    import psycopg  # not for SQLite, since it needs a library that a machine may lack

    parameters = connection.get_connection_params()
    parameters["application_name"] = LISTENER
    connected = True
    while True:
        try:
            with psycopg.connect(**parameters, autocommit=True) as listener:
                listener.execute(f"LISTEN {CHANNEL}")
                connected = True
                hub.recheck_all()  # notifications sent while disconnected are lost
                for notification in listener.notifies():
                    hub.deliver(json.loads(notification.payload))
        except psycopg.Error as error:
            if connected:
                logger.warning("Live updates wait for the database: %s", error)
            connected = False
            time.sleep(RETRY_AFTER)
