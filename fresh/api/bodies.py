"""Holds a request's body to a size and a pace while it arrives."""

import asyncio
from http import HTTPStatus

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import Message, Receive

SILENT_SECONDS = 30


def limited(headers: Headers, receive: Receive, megabytes: int) -> Receive:
    """Refuses a stated length at once, and any other body as soon as it outgrows the limit."""
    room = megabytes * 2**20
    too_large = HTTPException(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"This request is over {megabytes} MB.")
    if float(headers.get("Content-Length", 0)) > room:
        raise too_large

    async def receive_some() -> Message:
        nonlocal room
        try:
            message = await asyncio.wait_for(receive(), SILENT_SECONDS)
        except TimeoutError:
            raise HTTPException(HTTPStatus.REQUEST_TIMEOUT, "The request stopped arriving.") from None
        if (room := room - len(message.get("body", b""))) < 0:
            raise too_large
        return message

    return receive_some
