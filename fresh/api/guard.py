"""Who gets in, and how often. The key and the limits are settled before any of the body is read."""

from http import HTTPStatus
from typing import Any

from fastapi import Depends, Request
from fastapi.security import HTTPBearer
from limits import RateLimitItemPerSecond
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Receive, Scope, Send

from fresh.access import Right, Role, api_key
from fresh.api.bodies import limited
from fresh.api.errors import NO_STORE, RETRY_LATER, RETRY_SOON, reply_to
from fresh.api.turns import TURNS, BusyError
from fresh.errors import FreshError
from fresh.photos.intake import MAX_BYTES
from fresh.store.keys import Key

PUBLIC = ("health", "ready", "docs", "openapi.json")  # By the first part of the path.
RATE = RateLimitItemPerSecond(50)  # For each key.
MOST_OPEN = 64
UPLOAD_MB = (MAX_BYTES >> 20) + 1  # The largest photo, and the fields beside it.
OTHER_MB = 1

_bearer = HTTPBearer(scheme_name="key", description="From `fresh keys add NAME`.", auto_error=False)


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self.app, self._open = app, 0
        self._rates = FixedWindowRateLimiter(MemoryStorage())

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or _first_part(scope) in PUBLIC:
            return await self.app(scope, receive, send)
        self._open += 1
        try:
            receive = await self._admit(scope, receive)
        except (HTTPException, FreshError) as error:
            await reply_to(error)(scope, receive, send)
        else:
            await self.app(scope, receive, send)
        finally:
            self._open -= 1

    async def _admit(self, scope: Scope, receive: Receive) -> Receive:
        if self._open > MOST_OPEN:
            raise BusyError
        key = scope["key"] = await _key_in(Request(scope))
        if not self._rates.hit(RATE, key.hash):
            detail = f"A key may make {RATE.amount} requests a second."
            raise HTTPException(HTTPStatus.TOO_MANY_REQUESTS, detail, RETRY_SOON)
        headers = Headers(scope=scope)
        # Uploads go to a temporary file as they arrive. Any other body is held in memory.
        is_upload = headers.get("Content-Type", "").lower().startswith("multipart/form-data")
        if is_upload:
            TURNS.require_room()
        return limited(headers, receive, UPLOAD_MB if is_upload else OTHER_MB)


def role_in(request: Request) -> Role:
    return Role(request.scope["key"].role)


def require(request: Request, right: Right) -> None:
    if not role_in(request).may(right):
        raise HTTPException(HTTPStatus.FORBIDDEN, "A device's key may not do this. Use a staff key.")


def needs(right: Right) -> list[Any]:
    """A route's `dependencies`."""

    async def allowed(request: Request) -> None:
        require(request, right)

    return [Depends(_bearer), Depends(allowed)]


async def _key_in(request: Request) -> Key:
    given = await _bearer(request)
    try:
        if given and (key := await run_in_threadpool(api_key, given.credentials)):
            return key
    except FreshError:  # Its own words name a path, and this caller may have no key.
        raise HTTPException(HTTPStatus.SERVICE_UNAVAILABLE, NO_STORE, RETRY_LATER) from None
    detail = "This key is unknown or revoked." if given else "Send a key, as `Authorization: Bearer KEY`."
    raise HTTPException(HTTPStatus.UNAUTHORIZED, detail, {"WWW-Authenticate": "Bearer"})


def _first_part(scope: Scope) -> str:
    return scope["path"].removeprefix(scope.get("root_path", "")).lstrip("/").partition("/")[0]
