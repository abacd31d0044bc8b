"""Answers requests one at a time, in the order that they came.

The sqlite3 module releases the GIL for every row that it reads, so concurrent views keep switching
threads: all finish late, and use more CPU. Only while a view is slow do others run beside it.
"""

import asyncio

from fatigue_site.bodies import Application, Message, Receive, Send


class InTurn:
    def __init__(self, usual: Application, spare: Application, patience: float = 0.1) -> None:
        """`spare` answers while `usual` has been at one request for over `patience` seconds."""
        self.usual, self.spare, self.patience = usual, spare, patience
        self._queue = asyncio.Lock()
        self._running: asyncio.Future[None] | None = None

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        async with self._queue:
            if self._running and not self._running.done():
                answer = self.spare(scope, receive, send)
            else:
                answer = self._running = asyncio.ensure_future(self.usual(scope, receive, send))
                await asyncio.wait([answer], timeout=self.patience)
        await answer
