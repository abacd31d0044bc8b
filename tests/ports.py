"""Ports for the tests' servers, which bind them a second or more after they are chosen.

They lie below those of outgoing connections, and each parallel worker has its own.
"""

import os
import socket
from contextlib import suppress
from itertools import cycle

WORKER = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
WORKERS = int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", "1"))
_OURS = range(12_000 + WORKER, 32_000, WORKERS)
_candidates = cycle(_OURS[os.getpid() * 97 % (len(_OURS) // 2) :])  # apart from another run's


def free_port():
    while True:
        with suppress(OSError), socket.create_server(("127.0.0.1", next(_candidates))) as probe:
            return probe.getsockname()[1]
