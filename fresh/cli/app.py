"""`fresh app`."""

import argparse
import runpy
import sys

from fresh.errors import FreshError
from fresh.paths import app_root

LAN_PORT = 8501


def register(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser("app", help="start the web app")
    reach = parser.add_mutually_exclusive_group()
    reach.add_argument("--host", default="localhost", help="the address to listen on (default: %(default)s)")
    reach.add_argument(
        "--lan", action="store_true", help="serve the local network, with a QR code for phones"
    )
    parser.add_argument("--port", type=int, help="default: 8501, or the next that is free")
    parser.add_argument("--no-browser", action="store_true", help="only print the link that signs you in")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from fresh.access import launch_token

    launch_token()  # A weak FRESH_TOKEN is refused here, without the server's traceback.
    host, port = arguments.host, arguments.port
    if arguments.lan:
        host, port = "0.0.0.0", port or LAN_PORT
        _invite(port)
    options = ["--server.address", host, *(["--server.port", str(port)] if port else [])]
    options += [] if arguments.no_browser else ["--", "--open"]  # For fresh/ui/launch.py.
    sys.argv = ["streamlit", "run", str(app_root() / "streamlit_app.py"), *options]
    runpy.run_module("streamlit", run_name="__main__")
    return 0


def _invite(port: int) -> None:
    """Without the token: whoever sees the code may try photos, and no more."""
    import ifaddr
    import segno

    # Read from the interfaces, so that no packet is sent. Home networks come before virtual ones.
    found = (str(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4)
    addresses = sorted(
        (each for each in found if not each.startswith(("127.", "169.254."))),
        key=lambda each: (not each.startswith("192.168."), each.startswith("172.")),
    )
    if not addresses:
        raise FreshError("This machine is on no network. Join the same Wi-Fi as the phone.")
    print("On a phone in the same network, open", " or ".join(f"http://{each}:{port}" for each in addresses))
    segno.make(f"http://{addresses[0]}:{port}/check_meat").terminal(compact=True)
    sys.stdout.flush()
