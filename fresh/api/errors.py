"""Every error as JSON, with the status that tells a device whether to try again."""

from collections.abc import Mapping
from http import HTTPStatus
from typing import TypedDict

from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse, Response

from fresh.api.turns import BusyError
from fresh.data.download import DownloadError
from fresh.photos.intake import PhotoError
from fresh.store.database import StoreError
from fresh.store.rounds import NoSuchRoundError

RETRY_SOON = {"Retry-After": "1"}
RETRY_LATER = {"Retry-After": "30"}
NO_STORE = "The store cannot be read. Run `fresh keys` on the server to see why."


class Problem(TypedDict):
    detail: str


def problem(status: int, detail: str, headers: Mapping[str, str] | None = None) -> Response:
    return JSONResponse(Problem(detail=detail.encode(errors="replace").decode()), status, headers)


def reply_to(error: Exception) -> Response:
    """To an HTTPException, a FreshError or a MemoryError."""
    if isinstance(error, HTTPException):
        return problem(error.status_code, error.detail, error.headers)
    if isinstance(error, BusyError):
        return problem(HTTPStatus.SERVICE_UNAVAILABLE, str(error), RETRY_SOON)
    if isinstance(error, NoSuchRoundError):
        return problem(HTTPStatus.NOT_FOUND, str(error))
    if _is_ours(error):
        return problem(HTTPStatus.SERVICE_UNAVAILABLE, str(error) or "Fresh is out of memory.", RETRY_LATER)
    return problem(HTTPStatus.UNPROCESSABLE_ENTITY, str(error))


def _is_ours(error: Exception) -> bool:
    """A fault of the server's store, disk, memory or network, for which the request is not to blame."""
    of_disk = isinstance(error.__cause__, OSError) and not isinstance(error, PhotoError)
    of_memory = any(isinstance(each, MemoryError) for each in (error, error.__cause__))
    return of_disk or of_memory or isinstance(error, StoreError | DownloadError)
