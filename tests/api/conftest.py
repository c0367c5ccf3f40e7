import pytest
from starlette.applications import Starlette
from starlette.testclient import TestClient

from fresh.access import Role, make_key
from fresh.api.mounting import DEVICE_ROUTES


def _client(key=None):
    headers = {"Authorization": f"Bearer {key}"} if key else {}
    return TestClient(Starlette(routes=DEVICE_ROUTES), "http://testserver/api/v1", headers=headers)


@pytest.fixture
def stranger():
    return _client()


@pytest.fixture
def device():
    return _client(make_key("Scale 1"))


@pytest.fixture
def staff():
    return _client(make_key("Back office", Role.STAFF))
