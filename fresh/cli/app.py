"""`fresh app`."""

import argparse
import runpy
import sys

from fresh.paths import app_root


def register(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser("app", help="start the web app")
    parser.add_argument("--host", default="localhost", help="the address to listen on (default: %(default)s)")
    parser.add_argument("--port", type=int, help="default: 8501, or the next that is free")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    port = ["--server.port", str(arguments.port)] if arguments.port else []
    sys.argv = [
        "streamlit",
        "run",
        str(app_root() / "streamlit_app.py"),
        "--server.address",
        arguments.host,
        *port,
    ]
    runpy.run_module("streamlit", run_name="__main__")
    return 0
