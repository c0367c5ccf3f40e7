"""A network between the browser and the app that a test controls. It adds no forwarding header."""

import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from queue import SimpleQueue
from urllib.parse import urlsplit


class Proxy:
    def __init__(self, listener: socket.socket, target_port: int) -> None:
        self.url = f"http://localhost:{listener.getsockname()[1]}"
        self.target_port = target_port  # Change it to stand for a server that was restarted.
        self.delay = 0.0  # Seconds, each way.
        self.upload_rate: float | None = None  # Bytes a second towards the app, for each connection.
        self._listener = listener
        self._up = True
        self._open: list[socket.socket] = []
        self._lock = threading.Lock()

    def drop(self) -> None:
        """Cuts every connection, and every new one until `restore`."""
        with self._lock:
            self._up = False
            while self._open:
                _close(self._open.pop())

    def restore(self) -> None:
        self._up = True

    def serve(self) -> None:
        with suppress(OSError):
            while True:
                self._connect(self._listener.accept()[0])

    def _connect(self, browser: socket.socket) -> None:
        with self._lock:
            app = socket.socket()
            if not self._up or app.connect_ex(("127.0.0.1", self.target_port)):
                _close(browser, app)
                return
            self._open += [browser, app]
        for source, sink in ((browser, app), (app, browser)):
            sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            in_flight: SimpleQueue[tuple[float, bytes]] = SimpleQueue()
            threading.Thread(target=self._read, args=(source, in_flight, sink is app), daemon=True).start()
            threading.Thread(target=_write, args=(sink, in_flight), daemon=True).start()

    def _read(self, source: socket.socket, in_flight: SimpleQueue[tuple[float, bytes]], upward: bool) -> None:
        with suppress(OSError):
            while data := source.recv(16384):
                if upward and (rate := self.upload_rate):
                    time.sleep(len(data) / rate)
                in_flight.put((time.monotonic() + self.delay, data))
        in_flight.put((0, b""))


def _write(sink: socket.socket, in_flight: SimpleQueue[tuple[float, bytes]]) -> None:
    with suppress(OSError):
        for due, data in iter(in_flight.get, (0, b"")):
            time.sleep(max(0, due - time.monotonic()))
            sink.sendall(data)
    _close(sink)


def _close(*sockets: socket.socket) -> None:
    for each in sockets:
        with suppress(OSError):
            each.shutdown(socket.SHUT_RDWR)  # Closing alone would not wake a thread that waits on it.
        each.close()


@contextmanager
def proxy_to(url: str) -> Iterator[Proxy]:
    """In front of an app on this machine."""
    listener = socket.create_server(("127.0.0.1", 0))
    proxy = Proxy(listener, urlsplit(url).port or 80)
    threading.Thread(target=proxy.serve, daemon=True).start()
    try:
        yield proxy
    finally:
        _close(listener)
        proxy.drop()
