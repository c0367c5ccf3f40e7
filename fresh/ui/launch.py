"""What happens as the server starts, by `fresh app` or by `streamlit run`."""

import os
import sys
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from urllib.parse import urlencode

import streamlit as st
from streamlit import net_util
from streamlit.web.server import server_util

from fresh.access import launch_token, single_use_token
from fresh.ui.sign_in import TOKEN


@asynccontextmanager
async def launch(_: object) -> AsyncIterator[None]:
    # To judge a websocket's origin, Streamlit would ask an outside service for this machine's address, and
    # no option stops it. `logger.hideWelcomeMessage` in the config stops the same question at the start.
    vars(net_util).update(get_internal_ip=lambda: None, get_external_ip=lambda: None)
    address, token = _address(), launch_token()
    if token:
        print(
            f"Fresh is running. This link signs you in, so keep it private:\n\n    {_link(token)}\n",
            flush=True,
        )
    else:
        print(f"Fresh is running at {address}. Sign in there with the password.", flush=True)
    if "--open" in sys.argv and _has_desktop():
        link = _link(single_use_token()) if token else address
        threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
    yield


def _address() -> str:
    host = server_util.get_display_address(st.get_option("server.address") or "localhost")
    return server_util.get_url(f"[{host}]" if ":" in host else host)


def _link(token: str) -> str:
    return f"{_address()}/?{urlencode({TOKEN: token})}"


def _has_desktop() -> bool:
    """Without one, `webbrowser` would start a text browser in the terminal."""
    if sys.platform in ("darwin", "win32"):
        return "SSH_CONNECTION" not in os.environ
    return bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))
