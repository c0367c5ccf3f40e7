import os

import pytest
from hypothesis import settings

from fresh.paths import data_dir

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"CI skips nothing: {report.longrepr[-1]}"
    return report


@pytest.fixture(scope="session")
def data():
    """The photo sets, with those that are for measuring only."""
    if not (data_dir() / "formats").is_dir():
        pytest.skip("needs the photo sets: point FRESH_DATA at them")
    return data_dir()


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test sees or changes what the person who runs it has saved."""
    folder = tmp_path_factory.mktemp("saved") / "home"
    monkeypatch.setenv("FRESH_HOME", str(folder))
    monkeypatch.delenv("FRESH_PASSWORD", raising=False)
    monkeypatch.delenv("FRESH_TOKEN", raising=False)
    return folder
