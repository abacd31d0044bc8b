import os

import django
import segno
import uvicorn
from django.core.management import call_command

from fatigue_site.network import local_addresses


def serve(host: str | None, port: int, *, lan: bool) -> None:
    addresses = local_addresses() if lan else []
    if addresses:
        os.environ["FATIGUE_ADDRESSES"] = ",".join(addresses)
    django.setup()
    call_command("migrate", verbosity=0)
    print(f"Fatigue Sheet is at http://localhost:{port}/ (Ctrl-C stops it)", flush=True)
    if lan:
        show_addresses(addresses, port)
    uvicorn.run(
        "fatigue_site.asgi:application",
        host=host or ("0.0.0.0" if lan else "localhost"),
        port=port,
        access_log=False,  # it would hold invitation links
        log_level="warning",
        ws="websockets-sansio",
        ws_max_size=1024,
        ws_per_message_deflate=False,  # its buffers would dwarf messages of a few bytes
        timeout_graceful_shutdown=1,
    )


def show_addresses(addresses: list[str], port: int) -> None:
    if not addresses:
        print("This machine is on no network. Join the table's Wi-Fi, and start again.")
        return
    first, *others = (f"http://{address}:{port}/" for address in addresses)
    segno.make_qr(first).terminal(compact=True)
    print(f"Phones on this network: {first}", *(f"or {url}" for url in others), flush=True)
