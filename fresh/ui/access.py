"""Who may see and change what is stored: someone at this machine, or someone who has signed in."""

import hmac
import os
import threading
import time
from collections.abc import Mapping
from urllib.parse import urlsplit

import streamlit as st

from fresh.cards import Card, shipped_cards
from fresh.catalogue.cards import cards
from fresh.subjects import Task

PROXY_HEADERS = ("Forwarded", "Via", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", "X-Real-IP")
LOOPBACK = ("localhost", "127.0.0.1", "::1")
GUESS_SECONDS = 1.0
_guessing = threading.Lock()


def is_direct(headers: Mapping[str, str], address: str | None, port: int) -> bool:
    """Whether a browser on this machine asked this very port. `address` is None on loopback."""
    origin = urlsplit(headers.get("Origin", ""))
    # A proxy that adds no header still passes on the address that the browser was given.
    asked_here = origin.scheme == "http" and origin.hostname in LOOPBACK and (origin.port or 80) == port
    return address is None and asked_here and not any(name in headers for name in PROXY_HEADERS)


def trusted() -> bool:
    # With a password, everyone signs in: a program that is no browser can claim any origin to a bare proxy.
    if os.environ.get("FRESH_PASSWORD"):
        return st.session_state.get("signed_in", False)
    return is_direct(st.context.headers, st.context.ip_address, st.get_option("server.port"))


def offered_cards(task: Task | None = None) -> list[Card]:
    """Taught models are stored data too."""
    return [card for card in (cards() if trusted() else shipped_cards()) if task in (None, card.about.task)]


def require_trust() -> None:
    """Stops the page for a visitor who must sign in first."""
    if trusted():
        return
    with st.container(border=True, width=520):
        st.subheader("Sign in to see stored data", anchor=False)
        if password := os.environ.get("FRESH_PASSWORD"):
            _sign_in(password)
        else:
            st.markdown("No sign-in is set up. Whoever runs this app can set `FRESH_PASSWORD` to allow one.")
        st.page_link(
            "pages/check_meat.py", label="Try a photo without signing in", icon=":material/photo_camera:"
        )
    st.stop()


def _sign_in(password: str) -> None:
    with st.form("sign_in", border=False):
        given = st.text_input("Password", type="password")
        if not st.form_submit_button("Sign in", type="primary"):
            return
    with _guessing:  # One wrong guess a second, from all visitors together.
        if not (right := hmac.compare_digest(given.encode(), password.encode())):
            time.sleep(GUESS_SECONDS)
    if right:
        st.session_state["signed_in"] = True
        st.rerun()
    st.error("That is not the password.", icon=":material/lock:")
