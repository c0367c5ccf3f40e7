"""`fresh serve`."""

import argparse

from fresh.cards import DEFAULT_MODEL
from fresh.cli.network import PORT, add_reach, reach_of
from fresh.cli.options import announced


def register(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser("serve", help="start the API and the kiosk, without the app's pages")
    add_reach(parser, str(PORT))
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    import uvicorn
    from starlette.applications import Starlette
    from starlette.responses import RedirectResponse
    from starlette.routing import Route

    from fresh.api.mounting import DEVICE_ROUTES
    from fresh.api.warming import WARMING

    reach = reach_of(arguments, "kiosk")
    port, scheme = reach.port or PORT, "https" if reach.certificate else "http"
    announced(DEFAULT_MODEL)
    WARMING.start()
    host = "localhost" if arguments.lan else reach.host
    print(
        f"Fresh's API is described at {scheme}://{host}:{port}/api/v1/docs, and the kiosk is at /kiosk.",
        flush=True,
    )
    app = Starlette(routes=[Route("/", RedirectResponse("api/v1/docs")), *DEVICE_ROUTES])
    uvicorn.run(app, host=reach.host, port=port, ssl_certfile=reach.certificate, log_level="warning")
    return 0
