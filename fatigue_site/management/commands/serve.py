import errno
import os
import socket
from argparse import ArgumentParser
from io import StringIO
from ipaddress import ip_address
from typing import Any

import segno
import uvicorn
from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from fatigue_site import console
from fatigue_site.database.opening import open_for_serving
from fatigue_site.network import Address, as_host


class Command(BaseCommand):
    help = "Migrate the database, and serve the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", help="the address to listen on (default: localhost)")
        parser.add_argument("--port", type=int, default=8000, help="default: 8000")
        parser.add_argument("--lan", action="store_true", help="let phones on the network in")
        parser.add_argument("--workers", type=int, default=1, help="processes; needs PostgreSQL")

    def handle(
        self, *args: str, host: str | None, port: int, lan: bool, workers: int, **options: Any
    ) -> None:
        _check_workers(workers)
        host = host or ("0.0.0.0" if lan else "localhost")
        settings.LISTENER.bound = bound = _try_port(host, port)
        self.lock = open_for_serving()
        is_localhost = bound.is_unspecified or str(bound) in ("127.0.0.1", "::1")
        here = "localhost" if is_localhost else as_host(bound)
        self.stdout.write(f"Fatigue Sheet is at http://{here}:{port}/ (Ctrl-C stops it)")
        if settings.PUBLIC_URL:
            self.stdout.write(f"Its public address is {settings.PUBLIC_URL}/")
        if lan:
            self.invite_phones(port)
        if settings.PROXIES == "*":
            self.stderr.write(
                "FORWARDED_ALLOW_IPS is *, so a visitor can escape the rate limits by sending "
                "X-Forwarded-For. Set it to the proxy's address."
            )
        self.stdout.flush()
        uvicorn.run(
            "fatigue_site.asgi:application",
            host=host,
            port=port,
            workers=workers,
            forwarded_allow_ips=settings.PROXIES,
            access_log=False,  # it would hold invitation links
            log_level="warning",
            lifespan="off",
            ws="websockets-sansio",
            ws_max_size=1024,
            ws_per_message_deflate=False,  # its buffers would dwarf messages of a few bytes
            timeout_keep_alive=75,  # so that a tap need not wait for a new connection
            timeout_graceful_shutdown=1,
        )

    def invite_phones(self, port: int) -> None:
        if settings.SECURE_SSL_REDIRECT:
            self.show_code(f"{settings.PUBLIC_URL}/")
            self.stdout.write("Phones on this network are sent to the public address too.")
        elif urls := [f"http://{host}:{port}/" for host in settings.LISTENER.addresses()]:
            self.show_code(urls[0])
            self.stdout.write(f"Phones on this network: {' or '.join(urls)}")
            self.stdout.write("If the Wi-Fi changes, Invite on the board has the new address.")
        elif settings.LISTENER.is_open_to_network:
            self.stdout.write("This machine is on no network. Join the Wi-Fi, and press Invite.")
        else:
            self.stdout.write("Phones cannot reach that address. Leave out --host to let them in.")

    def show_code(self, url: str) -> None:
        segno.make_qr(url).terminal(drawing := StringIO(), compact=True)
        if console.can_print(drawing.getvalue()):
            self.stdout.write(drawing.getvalue())


def _check_workers(workers: int) -> None:
    if workers < 1:
        raise CommandError("--workers must be 1 or more.")
    if workers > 1 and connection.vendor == "sqlite":
        raise CommandError(
            "More than one worker needs PostgreSQL (DATABASE_URL): "
            "SQLite cannot carry live updates between processes."
        )


def _try_port(host: str, port: int) -> Address:
    """Fail now if the port is taken, before migrating the database of a running server."""
    if not 0 < port < 2**16:
        raise CommandError("--port must be from 1 to 65535.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        with socket.socket(family) as probe:
            # As uvicorn will. On Windows the option would let two servers share the port.
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, os.name == "posix")
            probe.bind((host, port))
            return ip_address(probe.getsockname()[0])
    except OSError as error:
        cause = "the port is in use" if error.errno == errno.EADDRINUSE else error.strerror
        raise CommandError(
            f"Cannot listen on {host} port {port}: {cause}. --port and --host choose others."
        ) from error
