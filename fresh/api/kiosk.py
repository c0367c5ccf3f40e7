"""The kiosk's page, scripts and pictures. They are public: all that is the store's comes through the API."""

from http import HTTPStatus
from pathlib import Path

from starlette.requests import Request
from starlette.responses import FileResponse, Response

from fresh.errors import FreshError

SCREENS = Path(__file__).with_name("screens")
_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css"}  # Windows may guess wrong.
_FILES = {file.name: file for file in SCREENS.iterdir()}
_HEADERS = {
    "Cache-Control": "no-cache",
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'",
}


async def screen_file(request: Request) -> Response:
    if file := _FILES.get(request.path_params.get("name", "kiosk.html")):
        return FileResponse(file, headers=_HEADERS, media_type=_TYPES[file.suffix])
    return Response(status_code=HTTPStatus.NOT_FOUND)


def tile_picture(request: Request) -> Response:
    from fresh.api.tiles import picture_of

    try:
        picture = picture_of(request.path_params["label"])
    except FreshError, KeyError:
        return Response(status_code=HTTPStatus.NOT_FOUND)
    return Response(picture, headers={"Cache-Control": "max-age=86400"}, media_type="image/jpeg")
