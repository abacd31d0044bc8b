"""Reads a request's whole body before handing the request to a thread.

A phone that stalls in mid-request then holds no thread, half a form is never acted on, and a body
past the limit is refused before any of it is parsed.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from tempfile import SpooledTemporaryFile
from typing import Any

from fatigue_site import site_header

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[Any, Any, Any], Awaitable[None]]

CHUNK = 256 * 1024


@dataclass(frozen=True)
class Limit:
    size: int
    advice: str = ""  # for whoever sends more


class WholeBodies:
    def __init__(
        self, application: Application, limit_for: Callable[[Message], Awaitable[Limit]]
    ) -> None:
        self.application = application
        self.limit_for = limit_for

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        limit = await self.limit_for(scope)
        if int(dict(scope["headers"]).get(b"content-length", 0)) > limit.size:
            return await _refuse(send, limit)
        with SpooledTemporaryFile(CHUNK) as body:
            message: Message = {"more_body": True}
            while message.get("more_body"):
                message = await receive()
                if message["type"] == "http.disconnect":
                    return None
                body.write(message["body"])
                if body.tell() > limit.size:
                    return await _refuse(send, limit)
            size = body.tell()
            body.seek(0)

            async def replay() -> Message:
                chunk = body.read(CHUNK)
                return {"type": "http.request", "body": chunk, "more_body": body.tell() < size}

            return await self.application(scope, replay, send)


async def _refuse(send: Send, limit: Limit) -> None:
    headers = [
        (b"content-type", b"text/plain; charset=utf-8"),
        (site_header.NAME.lower().encode(), site_header.value().encode()),
    ]
    await send({"type": "http.response.start", "status": 413, "headers": headers})
    text = f"Too large: this page takes at most {limit.size // 2**20} MB. Nothing was changed.\n"
    if limit.advice:
        text += f"{limit.advice}\n"
    await send({"type": "http.response.body", "body": text.encode()})
