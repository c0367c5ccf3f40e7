"""Takes the frames of a page's live camera, over plain HTTP so that none waits behind a run of the page."""

import secrets
from collections.abc import Callable
from http import HTTPStatus
from weakref import WeakValueDictionary

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import request_response
from starlette.types import ASGIApp

from fresh.api.bodies import limited
from fresh.api.errors import reply_to
from fresh.api.replies import reply
from fresh.api.turns import TURNS
from fresh.errors import FreshError
from fresh.photos.intake import Photo, read_photo

FRAME_MB = 2

_open: WeakValueDictionary[str, Camera] = WeakValueDictionary()


class Camera:
    """Open while its page holds it. Only that page knows the token, so it stands in for a key."""

    def __init__(self, answer: Callable[[Photo], object]) -> None:
        self.answer, self.token = answer, secrets.token_hex()
        _open[self.token] = self


def make_receiver() -> ASGIApp:
    return request_response(_receive)


async def _receive(request: Request) -> Response:
    try:
        if not (camera := _open.get(request.headers.get("Fresh-Camera", ""))):
            raise HTTPException(HTTPStatus.NOT_FOUND, "No page has opened this camera.")
        TURNS.require_room(waits=False)
        frame = await Request(request.scope, limited(request.headers, request.receive, FRAME_MB)).body()
        return reply(await run_in_threadpool(_answer, camera, frame))
    except (HTTPException, FreshError) as error:
        return reply_to(error)
    except ClientDisconnect:
        return Response(status_code=HTTPStatus.REQUEST_TIMEOUT)


def _answer(camera: Camera, frame: bytes) -> object:
    with TURNS.take(waits=False):
        return camera.answer(read_photo(frame, "The camera's picture"))
