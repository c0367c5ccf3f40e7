"""`fresh app`."""

import argparse
import runpy
import sys

from fresh.cli.network import PORT, add_reach, reach_of
from fresh.paths import app_root


def register(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser("app", help="start the web app, with the API and the kiosk")
    add_reach(parser, f"{PORT}, or the next that is free")
    parser.add_argument("--no-browser", action="store_true", help="only print the link that signs you in")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from fresh.access import launch_token

    launch_token()  # A weak FRESH_TOKEN is refused here, without the server's traceback.
    reach = reach_of(arguments, "check")
    settings = {
        "address": reach.host,
        "port": reach.port,
        "sslCertFile": reach.certificate,
        "sslKeyFile": reach.certificate,
    }
    options = [part for name, value in settings.items() if value for part in (f"--server.{name}", str(value))]
    options += [] if arguments.no_browser else ["--", "--open"]  # For fresh/ui/launch.py.
    sys.argv = ["streamlit", "run", str(app_root() / "streamlit_app.py"), *options]
    runpy.run_module("streamlit", run_name="__main__")
    return 0
