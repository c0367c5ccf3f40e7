"""Keys, limits and retries."""

import asyncio
import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from limits import RateLimitItemPerMinute

from fresh.access import revoke_key
from fresh.api import bodies, guard
from fresh.api.app import make_api
from fresh.api.forms import CheckForm
from fresh.api.turns import RUNNING, TURNS, WAITING
from fresh.api.warming import WARMING
from fresh.errors import FreshError
from fresh.store import requests
from fresh.store.database import FILE
from fresh.store.products import count_products
from tests.servers import status_of

ROUTES = [
    (method, re.sub(r"{\w+}", "1", path))
    for path, methods in make_api().openapi()["paths"].items()
    for method in methods
    if path not in ("/health", "/ready")
]
PHOTO = {"photo": ("a.jpg", b"no photo")}


def test_every_route_needs_a_key_and_a_revoked_one_ends_at_once(stranger, device):
    assert device.get("models").status_code == 200
    revoke_key("Scale 1")
    for client in (stranger, device):
        answers = [client.request(*route) for route in ROUTES]
        assert {(each.status_code, each.headers["WWW-Authenticate"]) for each in answers} == {(401, "Bearer")}
    assert "revoked" in answers[0].json()["detail"]


def test_a_device_deletes_nothing_and_changes_no_product(device):
    refused = {route for route in ROUTES if device.request(*route).status_code == 403}
    assert {route for route in ROUTES if route[0] in ("delete", "patch")} | {("post", "/products")} <= refused


def test_an_unreadable_store_is_not_taken_for_a_revoked_key(device, home):
    (home / FILE).write_bytes(b"damaged" * 100)
    for answer in (device.get("models"), device.get("ready")):
        assert (answer.status_code, "Retry-After" in answer.headers) == (503, True)
        assert str(home) not in answer.text
    assert device.get("health").status_code == 200


def test_it_is_ready_once_the_models_are_loaded(stranger):
    WARMING.start().result()
    assert stranger.get("ready").json() == {"status": "ready"}


def test_an_unknown_address_or_method_is_told_in_json(device):
    assert [(each.status_code, *each.json()) for each in (device.get("nothing"), device.get("checks"))] == [
        (404, "detail"),
        (405, "detail"),
    ]


def test_the_description_needs_no_other_host_and_repeats_no_odd_address(stranger):
    page = stranger.get("http://testserver/shop/api/v1/docs").text
    addresses = re.findall(r"""(?:src=|href=|url: )["'](.+?)["']""", page)
    assert len(addresses) == 4 and all(each.startswith("/shop/api/v1/") for each in addresses)
    assert {stranger.get(f"http://testserver{each}").status_code for each in addresses} == {200}
    assert stranger.get('http://testserver/"><b>/api/v1/docs').status_code == 404
    assert stranger.get("http://testserver//shop/api/v1/docs").status_code == 404


def upload(headers, chunk=b"x" * 2**20):
    """Sends an endless body. Returns the status, and how many megabytes of it were taken."""
    taken = []

    async def receive():
        await asyncio.sleep(0 if chunk else 60)
        start = b'--b\r\nContent-Disposition: form-data; name="photo"; filename="a"\r\n\r\n' * (not taken)
        taken.append(chunk)
        return {"type": "http.request", "body": start + chunk, "more_body": True}

    headers = {"content-type": "multipart/form-data; boundary=b"} | dict(headers)
    scope = {"type": "http", "method": "POST", "path": "/checks", "query_string": b""}
    scope["headers"] = [(name.encode(), value.encode()) for name, value in headers.items()]
    return status_of(make_api(), scope, receive), len(taken)


def test_a_body_is_refused_before_it_is_read_or_as_soon_as_it_is_too_large(device, monkeypatch):
    monkeypatch.setattr(guard, "UPLOAD_MB", 3)
    key = dict(device.headers)
    assert upload({}) == (401, 0)
    assert upload(key | {"content-length": str(4 * 2**20)}) == (413, 0)
    assert upload(key) == (413, 3)
    assert upload(key | {"content-type": "application/x-www-form-urlencoded"})[1] <= guard.OTHER_MB + 1
    monkeypatch.setattr(bodies, "SILENT_SECONDS", 0.01)
    assert upload(key, b"") == (408, 0)


def test_a_hasty_key_is_slowed_and_others_are_not(device, staff, monkeypatch):
    monkeypatch.setattr(guard, "RATE", RateLimitItemPerMinute(2))
    answers = [device.get("models") for _ in range(3)]
    assert [each.status_code for each in answers] == [200, 200, 429]
    assert (answers[-1].headers["Retry-After"], staff.get("models").status_code) == ("1", 200)


@pytest.fixture
def release(monkeypatch):
    """Until it is set, every check is stuck."""
    event = threading.Event()

    def stuck(_):
        event.wait(60)
        raise FreshError("Released.")

    monkeypatch.setattr(CheckForm, "checked", stuck)
    yield event
    event.set()


def until_taken(turns):
    deadline = time.monotonic() + 60
    while TURNS.taken < turns:
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_overload_is_turned_away_at_once(device, release):
    with ThreadPoolExecutor(RUNNING + WAITING) as pool:
        admitted = [pool.submit(device.post, "checks", files=PHOTO) for _ in range(RUNNING + WAITING)]
        until_taken(len(admitted))
        busy, unread, metrics = (
            device.post("checks", files=PHOTO),
            upload(device.headers),
            device.get("metrics"),
        )
        release.set()
    assert (busy.status_code, busy.headers["Retry-After"], unread) == (503, "1", (503, 0))
    assert f"fresh_photos_in_work {len(admitted)}.0" in metrics.text
    assert 'fresh_requests_total{route="none",status="503"}' in metrics.text
    assert ({each.result().json()["detail"] for each in admitted}, TURNS.taken) == ({"Released."}, 0)


def test_a_retry_is_done_once(staff, monkeypatch):
    def add(name, request_id):
        return staff.post("products", json={"name": name}, headers={"Idempotency-Key": request_id})

    first, again = add("Kiwi", "1"), add("Kiwi", "1")
    assert (again.status_code, again.json(), count_products()) == (201, first.json(), 1)
    assert "another request" in add("Lime", "1").json()["detail"]
    assert (add(" ", "2").status_code, add("Lime", "2").status_code) == (422, 201)  # A failure frees its key.
    monkeypatch.setattr(requests, "REMEMBERED", timedelta())
    assert (add("Kiwi", "1").status_code, count_products()) == (201, 3)


def test_a_retry_waits_for_the_first_try_unless_its_server_was_stopped(device, release, monkeypatch):
    def retry():
        return device.post("checks", files=PHOTO, headers={"Idempotency-Key": "1"})

    with ThreadPoolExecutor(2) as pool:
        pool.submit(retry)
        until_taken(1)
        early = retry()
        monkeypatch.setattr(requests, "ABANDONED", timedelta())
        pool.submit(retry)
        until_taken(2)
        release.set()
    assert (early.status_code, early.headers["Retry-After"]) == (409, "1")
