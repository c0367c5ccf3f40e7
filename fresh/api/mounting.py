"""What the app serves for devices, beside its pages and under whatever base path they have."""

from pkgutil import resolve_name
from threading import Lock

from starlette.concurrency import run_in_threadpool
from starlette.convertors import PathConvertor, register_url_convertor
from starlette.routing import BaseRoute, Mount, Route
from starlette.types import ASGIApp, Receive, Scope, Send

from fresh.api import kiosk


class _Folders(PathConvertor):
    """Plain names only, because the description's page writes its own address into its scripts."""

    regex = r"(?:[\w.~-]+/)*"


class _OnFirstUse:
    """Most runs of the app serve no device, and should not wait for these imports."""

    def __init__(self, maker: str) -> None:
        self._maker, self._making = maker, Lock()
        self._app: ASGIApp | None = None

    def _make(self) -> ASGIApp:
        with self._making:
            app = self._app = self._app or resolve_name(self._maker)()
            return app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._app or await run_in_threadpool(self._make)
        await app(scope, receive, send)


register_url_convertor("folders", _Folders())
DEVICE_ROUTES: list[BaseRoute] = [
    Mount("/{base:folders}api/v1", _OnFirstUse("fresh.api.app:make_api")),
    Route("/{base:folders}camera/frames", _OnFirstUse("fresh.api.cameras:make_receiver"), methods=["POST"]),
    Route("/{base:folders}kiosk", kiosk.screen_file),
    Route("/{base:folders}screens/pictures/{label}", kiosk.tile_picture),
    Route("/{base:folders}screens/{name}", kiosk.screen_file),
]
