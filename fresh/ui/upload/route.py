"""Takes files over plain HTTP, one a request. Unlike a widget's value, they need no live websocket."""

import asyncio
import io
from http import HTTPStatus
from typing import Annotated
from urllib.parse import urlsplit

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from fresh.ui.upload.inbox import Arriving, File, Inbox, Inboxes, Limits
from fresh.ui.visit import VISITS, Visit, token_in

SILENT_SECONDS = 60
Count = Annotated[int, msgspec.Meta(ge=0, le=2**53)]
Name = Annotated[str, msgspec.Meta(max_length=1000)]


class Part(msgspec.Struct):
    """A request's query. A choice of no files is one request with a count of 0."""

    stamp: Count
    count: Count
    index: Count = 0
    size: Count = 0
    name: Name = ""
    example: Name = ""
    add: bool = False  # To the files that the box holds.


async def receive(request: Request) -> Response:
    """Sending a part again does no harm. The browser retries after 408, and shows other refusals' words."""
    visit, inbox, limits = _addressee(request)
    try:
        part = msgspec.convert(dict(request.query_params), Part, strict=False)
    except msgspec.ValidationError as error:
        raise HTTPException(HTTPStatus.BAD_REQUEST, "The app could not read the request.") from error
    if part.stamp > max(inbox.arriving.stamp, inbox.batch.stamp):
        inbox.arriving.buffer.close()
        inbox.arriving = Arriving(part.stamp)
    arriving, held = inbox.arriving, inbox.batch
    if part.stamp != arriving.stamp or part.stamp <= held.stamp or part.index < len(arriving.files):
        await _read(request, min(part.size, limits.nbytes), None)  # An early answer looks like a failure.
        return Response(status_code=HTTPStatus.NO_CONTENT)
    if part.index > len(arriving.files):
        raise HTTPException(HTTPStatus.CONFLICT, "The app lost the first of the files.")

    kept, kept_bytes = (held.files, held.nbytes) if part.add else ((), 0)
    if len(kept) + part.count > limits.files or kept_bytes + arriving.nbytes + part.size > limits.nbytes:
        raise HTTPException(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"This box takes up to {limits.words}.")
    if part.count:
        arriving.expect(0)
        if not VISITS.make_room(visit, part.size):
            raise HTTPException(HTTPStatus.INSUFFICIENT_STORAGE, "The app is full. Clear your other uploads.")
        arriving.add(File(part.name, await _read_file(request, arriving, part.size)))
    if len(arriving.files) >= part.count:
        inbox.take([*kept, *arriving.files], part.stamp, part.example)
        inbox.arriving = Arriving()
    return Response(status_code=HTTPStatus.NO_CONTENT)


def _addressee(request: Request) -> tuple[Visit, Inbox, Limits]:
    headers = request.headers
    # Browsers name the site only over HTTPS and on localhost.
    same_host = urlsplit(headers.get("Origin", "")).netloc == headers.get("Host")
    if headers.get("Sec-Fetch-Site", "same-origin" if same_host else "") != "same-origin":
        raise HTTPException(HTTPStatus.FORBIDDEN, "Files are taken only from the app's own pages.")
    if not (token := token_in(request.cookies)):
        raise HTTPException(HTTPStatus.FORBIDDEN, "Allow cookies for this site, then reload the page.")
    visit = VISITS.find(token)
    inbox = visit.of(Inboxes).get(request.path_params["box"]) if visit else None
    if not (visit and inbox and inbox.limits):
        raise HTTPException(HTTPStatus.NOT_FOUND, "No page has shown this box to this visitor.")
    return visit, inbox, inbox.limits


async def _read_file(request: Request, arriving: Arriving, size: int) -> bytes:
    buffer = arriving.expect(size)
    try:
        await _read(request, size, buffer)
        if buffer.closed or buffer.tell() < size:
            raise HTTPException(HTTPStatus.REQUEST_TIMEOUT)
        return buffer.getvalue()
    finally:
        if arriving.buffer is buffer:
            arriving.expect(0)


async def _read(request: Request, size: int, buffer: io.BytesIO | None) -> None:
    chunks = request.stream()
    try:
        while chunk := await asyncio.wait_for(anext(chunks), SILENT_SECONDS):
            if (size := size - len(chunk)) < 0:
                raise HTTPException(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "The file grew while it was sent.")
            if buffer and not buffer.closed:
                buffer.write(chunk)
    except (ClientDisconnect, TimeoutError) as error:
        raise HTTPException(HTTPStatus.REQUEST_TIMEOUT) from error


# Beside the pages, under whatever base path they have.
UPLOAD_ROUTE = Route("/{base:path}upload/{box}", receive, methods=["PUT"])
