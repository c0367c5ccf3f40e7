"""A request that is sent again with the same `Idempotency-Key` is done once."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from http import HTTPStatus
from typing import Annotated

import msgspec
from fastapi import Depends, Header, Request
from starlette.exceptions import HTTPException
from starlette.responses import Response

from fresh.api.errors import RETRY_SOON
from fresh.api.replies import reply
from fresh.store.requests import claim, settle

_HEADER = Header(
    max_length=200, description="Any text that is new for each request, and the same for a retry."
)


@dataclass(frozen=True)
class _Once:
    key: str
    request_id: str
    fingerprint: str

    def __call__(self, work: Callable[[], object], status: int = HTTPStatus.OK) -> Response:
        if not self.request_id:
            return reply(work(), status)
        if earlier := claim(self.key, self.request_id, self.fingerprint):
            if earlier.fingerprint != self.fingerprint:
                detail = "This Idempotency-Key was used for another request."
                raise HTTPException(HTTPStatus.UNPROCESSABLE_ENTITY, detail)
            if earlier.answer is None:
                raise HTTPException(HTTPStatus.CONFLICT, "The first try is still running.", RETRY_SOON)
            return reply(msgspec.Raw(earlier.answer), status)
        answer = None
        try:
            answer = msgspec.json.encode(work())
        finally:
            settle(self.key, self.request_id, answer)
        return reply(msgspec.Raw(answer), status)


async def _once(request: Request, idempotency_key: Annotated[str, _HEADER] = "") -> _Once:
    return _Once(request.scope["key"].hash, idempotency_key, idempotency_key and await _fingerprint(request))


async def _fingerprint(request: Request) -> str:
    """Of a form's fields and not its bytes, because a client draws a new boundary for each try."""
    digest = hashlib.sha256(ascii((request.scope["path"], request.scope["query_string"])).encode())
    if not (form := await request.form()) and "form" not in request.headers.get("Content-Type", "").lower():
        digest.update(await request.body())
    for name, value in sorted(form.multi_items(), key=lambda field: field[0]):
        digest.update(ascii((name, value if isinstance(value, str) else value.size)).encode())
        if not isinstance(value, str):
            while chunk := await value.read(2**20):
                digest.update(chunk)
            await value.seek(0)
    return digest.hexdigest()


Once = Annotated[_Once, Depends(_once)]
