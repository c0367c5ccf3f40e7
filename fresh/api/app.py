"""The API as one ASGI app."""

from http import HTTPStatus

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi_offline import FastAPIOffline
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.responses import Response

from fresh.api.errors import Problem, problem, reply_to
from fresh.api.guard import MOST_OPEN, OTHER_MB, RATE, UPLOAD_MB, Guard
from fresh.api.metrics import measured
from fresh.api.replies import SCHEMAS, described
from fresh.api.routes import checks, costs, products, rounds, scale, status
from fresh.api.turns import RUNNING, WAITING
from fresh.errors import FreshError

DESCRIPTION = f"""Send a photo of food, and get its grade and what to do with it.
Make a key with `fresh keys add NAME` or on the Store page, and enter it under **Authorize**.

An upload may have {UPLOAD_MB} MB, and any other body {OTHER_MB} MB. A key may make {RATE.amount} requests a
second. Fresh works on {RUNNING} photos while {WAITING} more wait, and keeps {MOST_OPEN} requests open.
Past that, it answers 429 or 503 with `Retry-After`."""


def make_api() -> FastAPI:
    api = FastAPIOffline(
        title="Fresh",
        version="1",
        description=DESCRIPTION,
        redoc_url=None,
        static_url="/docs/static",
        swagger_ui_parameters={"validatorUrl": None},  # It would ask another host.
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
        form_limits={"max_files": 3, "max_fields": 20, "max_part_size": 1000},
        responses=described(Problem, "4XX", "What is wrong with the request")
        | described(Problem, 503, "Busy or unable for now. Try again after `Retry-After` seconds"),
        middleware=[Middleware(measured), Middleware(Guard)],
        exception_handlers=dict.fromkeys((HTTPException, FreshError, MemoryError), _refused)
        | {RequestValidationError: _invalid, Exception: _failed},
    )
    for topic in (checks, scale, products, rounds, costs, status):
        api.include_router(topic.router)
    api.openapi()["components"]["schemas"].update(SCHEMAS)
    return api


async def _refused(_: Request, error: Exception) -> Response:
    return reply_to(error)


async def _invalid(_: Request, error: RequestValidationError) -> Response:
    faults = (
        f"{'.'.join(map(str, each['loc'][1:] or each['loc']))}: {each['msg']}." for each in error.errors()
    )
    return problem(HTTPStatus.UNPROCESSABLE_ENTITY, " ".join(faults)[:1000])


async def _failed(_: Request, error: Exception) -> Response:
    return problem(
        HTTPStatus.INTERNAL_SERVER_ERROR, "Something unexpected went wrong. The log has the cause."
    )
