"""Answers requests one at a time, in the order that they came.

Python's threads share one core, and SQLite gives up its turn for every row that it reads. So views
that overlap all finish late, and take more work. Only a slow view is overtaken.
"""

import asyncio

from fatigue_site.bodies import Application, Message, Receive, Send


class InTurn:
    def __init__(self, usual: Application, spare: Application, patience: float = 0.1) -> None:
        """`spare` answers while `usual` has been at one request for over `patience` seconds."""
        self.usual, self.spare, self.patience = usual, spare, patience
        self._queue = asyncio.Lock()
        self._in_hand: asyncio.Future[None] | None = None

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        async with self._queue:
            if self._in_hand and not self._in_hand.done():
                answer = self.spare(scope, receive, send)
            else:
                answer = self._in_hand = asyncio.ensure_future(self.usual(scope, receive, send))
                await asyncio.wait([answer], timeout=self.patience)
        await answer
