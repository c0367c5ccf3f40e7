"""The upload route, asked as the box asks it."""

from urllib.parse import urlencode

import pytest
from starlette.applications import Starlette

from fresh.ui import visit
from fresh.ui.upload.inbox import Inboxes, Limits
from fresh.ui.upload.route import UPLOAD_ROUTE
from tests.servers import status_of

TOKEN = "a" * 64
HEADERS = {"host": "shop:8501", "origin": "http://shop:8501", "cookie": f"{visit.COOKIE}={TOKEN}"}


@pytest.fixture
def inbox(monkeypatch):
    visits = visit.Visits()
    monkeypatch.setattr("fresh.ui.upload.route.VISITS", visits)
    inbox = visits.open(TOKEN).of(Inboxes)["box"]
    inbox.limits = Limits(10, "10 bytes", files=3)
    return inbox


def put(chunks, path="/upload/box", headers=(), **query):
    """The status. It takes from `chunks` those that were read; None stands for a dropped connection."""
    query = {"stamp": 1, "count": 1, "name": "a", "size": sum(len(each or "") for each in chunks)} | query
    lines = [(name.encode(), value.encode()) for name, value in (HEADERS | dict(headers)).items()]
    scope = {"type": "http", "method": "PUT", "path": path, "headers": lines}

    async def receive():
        body = chunks.pop(0) if chunks else b""
        kind = "http.disconnect" if body is None else "http.request"
        return {"type": kind, "body": body, "more_body": bool(chunks)}

    app = Starlette(routes=[UPLOAD_ROUTE])
    return status_of(app, scope | {"query_string": urlencode(query).encode()}, receive)


def held(inbox):
    return [file.data for file in inbox.batch.files]


def test_a_choice_is_taken_whole_and_once(inbox):
    assert [put([b"ab", b"c"], count=2) for _ in range(2)] == [204, 204]
    assert put([b"d", None], count=2, index=1, size=2) == 408
    assert (held(inbox), inbox.nbytes) == ([], 3)
    assert [put([b"de"], count=2, index=1) for _ in range(2)] == [204, 204]
    assert (held(inbox), inbox.batch.turn, inbox.nbytes) == ([b"abc", b"de"], 1, 5)


def test_an_earlier_choice_that_comes_late_is_ignored(inbox):
    put([b"new"], "/under/a/base/upload/box", stamp=2)
    put([b"old"], stamp=1)
    assert held(inbox) == [b"new"]


def test_limits_hold_before_and_while_reading(inbox):
    declared, understated = [b"123456"] * 5, [b"123456"] * 5
    assert (put(declared), len(declared)) == (413, 5)
    assert (put(understated, size=8), len(understated)) == (413, 3)
    assert put([b"1"], count=4) == 413
    assert inbox.nbytes == 0
    assert [put([b"123456"], stamp=stamp, add=True) for stamp in (2, 3)] == [204, 413]


def test_a_full_server_refuses(inbox, monkeypatch):
    monkeypatch.setattr(visit, "MOST_BYTES", 2)
    assert (put([b"abc"]), held(inbox)) == (507, [])


@pytest.mark.parametrize(
    ("request_", "status"),
    [
        ({"headers": {"origin": "http://shop:9000"}}, 403),
        ({"headers": {"sec-fetch-site": "same-site"}}, 403),
        ({"headers": {"cookie": ""}}, 403),
        ({"headers": {"cookie": f"{visit.COOKIE}={'b' * 64}"}}, 404),
        ({"path": "/upload/never-shown"}, 404),
        ({"size": -1}, 400),
        ({"index": 1, "count": 2}, 409),
    ],
)
def test_only_the_visitors_own_page_fills_a_box(inbox, request_, status):
    assert (put([b"a"], **request_), held(inbox)) == (status, [])
