"""For load balancers and Prometheus."""

from http import HTTPStatus
from typing import TypedDict

from fastapi import APIRouter
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from starlette.responses import PlainTextResponse, Response

from fresh.access import Right
from fresh.api.errors import NO_STORE, problem
from fresh.api.guard import needs
from fresh.api.metrics import REGISTRY
from fresh.api.replies import described, reply
from fresh.api.warming import WARMING
from fresh.errors import FreshError
from fresh.store.keys import lasting_keys

router = APIRouter(tags=["Status"])


class State(TypedDict):
    status: str


@router.get("/health", responses=described(State))
async def health() -> Response:
    """Answers while the process runs. It needs no key."""
    return reply(State(status="ok"))


@router.get("/ready", responses=described(State))
def ready() -> Response:
    """503 until the default models are loaded, and while the store cannot be read. It needs no key."""
    try:
        lasting_keys()
    except FreshError:
        hindrance = NO_STORE
    else:
        hindrance = WARMING.hindrance()
    if hindrance:
        return problem(HTTPStatus.SERVICE_UNAVAILABLE, hindrance, {"Retry-After": "5"})
    return reply(State(status="ready"))


@router.get("/metrics", dependencies=needs(Right.CHECK), response_class=PlainTextResponse)
async def metrics() -> Response:
    """In the text format of Prometheus."""
    return Response(generate_latest(REGISTRY), media_type=CONTENT_TYPE_LATEST)
