"""What Prometheus is told. No label holds anything that a caller typed."""

import time

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from fresh.api.turns import TURNS

REGISTRY = CollectorRegistry()
ProcessCollector(registry=REGISTRY)
Gauge("fresh_photos_in_work", "Running or waiting", registry=REGISTRY).set_function(lambda: TURNS.taken)
CHECKS = Counter("fresh_checks", "Photos checked", ["status", "action"], registry=REGISTRY)
_REQUESTS = Counter("fresh_requests", "Requests answered", ["route", "status"], registry=REGISTRY)
_SECONDS = Histogram("fresh_request_seconds", "Time to answer", ["route"], registry=REGISTRY)


def measured(app: ASGIApp) -> ASGIApp:
    """Middleware. A request that was refused before it reached a route counts under `none`."""

    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        started, status = time.perf_counter(), 500

        async def send_and_note(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            await app(scope, receive, send_and_note)
        finally:
            route = getattr(scope.get("route"), "name", None) or "none"
            _REQUESTS.labels(route, int(status)).inc()
            _SECONDS.labels(route).observe(time.perf_counter() - started)

    return answer
