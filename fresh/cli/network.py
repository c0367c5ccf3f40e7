"""Where `fresh app` and `fresh serve` listen, and how others on the network reach them."""

import argparse
import sys
from dataclasses import dataclass
from pathlib import Path

from fresh.errors import FreshError

PORT = 8501


@dataclass(frozen=True)
class Reach:
    host: str
    port: int | None
    certificate: Path | None  # It holds the key too.


def add_reach(parser: argparse.ArgumentParser, default_port: str) -> None:
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--host", default="localhost", help="the address to listen on (default: %(default)s)")
    where.add_argument(
        "--lan", action="store_true", help="serve the local network, with a QR code for phones"
    )
    parser.add_argument("--port", type=int, help=f"default: {default_port}")
    parser.add_argument(
        "--https", action="store_true", help="use a certificate of its own, which a phone's live camera needs"
    )


def reach_of(arguments: argparse.Namespace, page: str) -> Reach:
    """With `--lan` it prints the addresses, and a QR code for `page`."""
    host, port, certificate = arguments.host, arguments.port, None
    addresses = _addresses() if arguments.lan or host == "0.0.0.0" else [host]
    if arguments.lan and not addresses:
        raise FreshError("This machine is on no network. Join the same Wi-Fi as the phone.")
    if arguments.https:
        from fresh.api.certificate import certificate_for

        certificate, authority = certificate_for(addresses)
        print(f"Browsers warn once about Fresh's own certificate. A device that trusts {authority} does not.")
    if arguments.lan:
        host, port = "0.0.0.0", port or PORT
        _invite([f"http{'s' * arguments.https}://{each}:{port}" for each in addresses], page)
    sys.stdout.flush()
    return Reach(host, port, certificate)


def _addresses() -> list[str]:
    """Read from the interfaces, so that no packet is sent. Home networks come before virtual ones."""
    import ifaddr

    found = (str(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4)
    return sorted(
        (each for each in found if not each.startswith(("127.", "169.254."))),
        key=lambda each: (not each.startswith("192.168."), each.startswith("172.")),
    )


def _invite(urls: list[str], page: str) -> None:
    """Without the token: whoever sees the code may try photos, and no more."""
    import segno

    print("On a phone in the same network, open", " or ".join(urls))
    segno.make(f"{urls[0]}/{page}").terminal(compact=True)
