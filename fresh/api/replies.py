"""The library's own typed values as JSON, and their place in the OpenAPI description."""

from http import HTTPStatus
from typing import Any

import msgspec
from starlette.responses import Response

SCHEMAS: dict[str, Any] = {}  # Of every type that was `described`.


def reply(value: object, status: int = HTTPStatus.OK) -> Response:
    return Response(msgspec.json.encode(value), status, media_type="application/json")


def described(kind: object, status: int | str = 200, words: str = "The answer") -> dict[int | str, Any]:
    """A route's `responses`, described by the library that encodes them."""
    (schema,), named = msgspec.json.schema_components([kind], ref_template="#/components/schemas/{name}")
    assert all(SCHEMAS.get(name, each) == each for name, each in named.items()), "Two types share a name."
    SCHEMAS.update(named)
    return {status: {"description": words, "content": {"application/json": {"schema": schema}}}}
