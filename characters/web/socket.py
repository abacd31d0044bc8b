"""One WebSocket for each open screen. It carries the screen's version, and nothing else."""

import asyncio
from collections import Counter
from collections.abc import Callable
from typing import Any

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db import Error as DatabaseFault
from django.http import Http404
from django.http.request import split_domain_port, validate_host

from characters import access
from characters.live import hub, news
from characters.models import User
from characters.services import allowances

ACCESS_ENDED, TOO_MANY, TRY_LATER = 4403, 4429, 4503

# Each raises for a user who may not see the screen.
VERSIONS: dict[str, Callable[[User, int], int]] = {
    "sheet": lambda user, pk: access.character(user, pk).version,
    "board": lambda user, pk: access.own_party(user, pk).version,
    "roster": lambda user, pk: access.party(user, pk).roster_version,
}


_open = Counter[int | None]()  # sockets, by user


class ScreenSocket(AsyncWebsocketConsumer):  # type: ignore[misc]
    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.screen, self.pk = (scope["url_route"]["kwargs"][name] for name in ("screen", "pk"))
        self.relay: asyncio.Task[None] | None = None
        # Listening starts before the version is read, so that no change falls in between.
        with hub.listening(news.topic(self.screen, self.pk)) as self.listener:
            _open[user := scope["user"].pk] += 1
            self.is_one_too_many = _open[user] > allowances.SOCKETS_PER_USER
            try:
                await super().__call__(scope, receive, send)
            finally:
                _open[user] -= 1
                if self.relay:
                    self.relay.cancel()

    async def connect(self) -> None:
        if not (self._comes_from_our_page() and await self._may_listen()):
            await self.close()
            return
        await self.accept()
        if self.is_one_too_many:  # the page then polls
            await self.close(TOO_MANY, f"At most {allowances.SOCKETS_PER_USER} sockets for a user")
        else:
            self.relay = asyncio.create_task(self._relay())

    async def dispatch(self, message: dict[str, Any]) -> None:
        """Any message asks for the version again. That is the page's WebSocket ping."""
        if message["type"] == "websocket.receive":
            self.listener.woken.set()  # here, since Channels would first visit a thread
        else:
            await super().dispatch(message)

    async def _relay(self) -> None:
        listener = self.listener
        try:
            while await listener.woken.wait():
                listener.woken.clear()
                while listener.must_recheck:
                    listener.must_recheck = False
                    if not await self._may_listen():
                        await self.close(ACCESS_ENDED)
                        return
                await self.send(str(listener.version))
        except DatabaseFault:
            await self.close(TRY_LATER)

    async def _may_listen(self) -> bool:
        user = self.scope["user"]
        if not user.is_authenticated:
            return False
        try:
            self.listener.hear(await database_sync_to_async(VERSIONS[self.screen])(user, self.pk))
        except (Http404, PermissionDenied):
            return False
        return True

    def _comes_from_our_page(self) -> bool:
        # Channels' own validator ignores the port, and so would trust any program on the laptop.
        headers = {name: value.decode("latin-1") for name, value in self.scope["headers"]}
        host = headers.get(b"host", "")
        return headers.get(b"origin") in (f"http://{host}", f"https://{host}") and validate_host(
            split_domain_port(host)[0], settings.ALLOWED_HOSTS
        )


async def turn_away(scope: Any, receive: Any, send: Any) -> None:
    await send({"type": "websocket.close"})
