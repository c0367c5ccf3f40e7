import pytest
from streamlit.testing.v1 import AppTest

from fresh.access import Role
from fresh.paths import app_root
from fresh.subjects import Task
from fresh.ui.state import _Choices
from fresh.ui.upload.inbox import File, Inboxes
from fresh.ui.visit import Visit


class Visitor:
    """Opens pages as a browser with a cookie does: each in a new session, and all in one visit."""

    def __init__(self):
        self.visit = Visit()

    def brings(self, box, *files):
        self.visit.of(Inboxes)[box].put([File(*file) for file in files])

    def taps(self, box):
        """An item of the photo on Check. Only a browser runs the picture's own script."""
        self.visit.of(_Choices).photos[Task.GRADE].answers.tapped = box

    def opens(self, page, **query):
        app = AppTest.from_file(app_root() / f"pages/{page}.py", default_timeout=120)
        app.query_params.update(query)
        app.run()
        assert not app.exception
        return app


@pytest.fixture
def visitor(monkeypatch):
    """Signed in."""
    visitor = Visitor()
    monkeypatch.setattr("streamlit.page_link", lambda *_, **__: None)  # A page alone has no navigation.
    monkeypatch.setattr("fresh.ui.visit.token_in", lambda _: "token")
    monkeypatch.setattr("fresh.ui.visit.VISITS.open", lambda _: visitor.visit)
    monkeypatch.setattr("fresh.ui.access.role", lambda: Role.STAFF)
    return visitor
