"""What a visitor has chosen and brought. Unlike `st.session_state`, it outlives a lost socket and a reload.

A cookie finds it, so the tabs of one browser share it. It is plain Python: no click can stop a change to it.
"""

import re
import secrets
import threading
import time
from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

COOKIE = "fresh_visit"
COOKIE_SECONDS = 30 * 24 * 3600  # A page may stay open far longer than its visit is kept.
IDLE_SECONDS = 8 * 3600
MOST_BYTES = 2 * 2**30
MOST_VISITS = 2_000


class Visit:
    def __init__(self) -> None:
        self.seen = time.monotonic()
        self.reset = ""  # Names the last `clear`, which a browser must be able to tell from a loss.
        self._parts: dict[Callable[[], Any], Any] = {}

    def of[Part](self, kind: Callable[[], Part]) -> Part:
        """The visitor's one instance of a class, made on first use. Its `nbytes`, if any, is counted."""
        return self._parts[kind] if kind in self._parts else self._parts.setdefault(kind, kind())

    def clear(self) -> None:
        self._parts, self.reset = {}, secrets.token_hex(8)

    @property
    def nbytes(self) -> int:
        return sum(getattr(part, "nbytes", 0) for part in list(self._parts.values()))


class Visits:
    """All of them, within the limits above."""

    def __init__(self) -> None:
        self._by_token: dict[str, Visit] = {}
        self._lock = threading.RLock()

    def find(self, token: str) -> Visit | None:
        with self._lock:
            now = time.monotonic()
            self._by_token = {
                key: each for key, each in self._by_token.items() if now - each.seen < IDLE_SECONDS
            }
            if found := self._by_token.get(token):
                found.seen = now
            return found

    def open(self, token: str) -> Visit:
        with self._lock:
            if found := self.find(token):
                return found
            if len(self._by_token) >= MOST_VISITS:
                del self._by_token[min(self._by_token, key=lambda key: self._by_token[key].seen)]
            opened = self._by_token[token] = Visit()
            self.make_room(opened, 0)
            return opened

    def make_room(self, asking: Visit, nbytes: int) -> bool:
        """Forgets the largest other visits, which harms the fewest people. Says if the bytes now fit."""
        with self._lock:
            others = {key: each.nbytes for key, each in self._by_token.items() if each is not asking}
            free = MOST_BYTES - asking.nbytes - nbytes
            while 0 <= free < sum(others.values()):
                largest = max(others, key=others.__getitem__)
                del others[largest], self._by_token[largest]
            return free >= 0


VISITS = Visits()


def visit() -> Visit:
    """That of the running page. Without a cookie, as under AppTest, it lasts as long as the session."""
    if token := token_in(st.context.cookies):
        return VISITS.open(token)
    return st.session_state.setdefault("visit", Visit())


def token_in(cookies: Mapping[str, str]) -> str:
    token = str(cookies.get(COOKIE))  # AppTest has a mock here.
    return token if re.fullmatch(r"[0-9a-f]{64}", token) else ""


class VisitCookie:
    """Middleware that gives each browser its random token, with the page."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).append("Set-Cookie", _cookie(HTTPConnection(scope)))
            await send(message)

        is_page = scope["type"] == "http" and "text/html" in HTTPConnection(scope).headers.get("Accept", "")
        await self.app(scope, receive, send_with_cookie if is_page else send)


def _cookie(request: HTTPConnection) -> str:
    token = token_in(request.cookies) or secrets.token_hex(32)
    secure = "; Secure" if request.url.scheme == "https" else ""
    # Lax, because Strict would start a new visit at every link from another site.
    return f"{COOKIE}={token}; Max-Age={COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Lax{secure}"
