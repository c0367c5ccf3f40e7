from dataclasses import dataclass

import pytest
from streamlit.testing.v1 import AppTest

from fresh.ui import visit
from fresh.ui.visit import Visits


@dataclass
class Load:
    nbytes: int = 0


@pytest.fixture
def visits():
    return Visits()


def test_a_token_finds_its_own_visit_only(visits):
    visits.open("a").of(Load).nbytes = 5
    assert (visits.open("a").nbytes, visits.open("b").nbytes, visits.find("c")) == (5, 0, None)


def test_an_idle_visit_is_forgotten(visits):
    visits.open("idle").seen -= visit.IDLE_SECONDS
    visits.open("locked").seen -= 600
    assert visits.find("idle") is None
    assert visits.find("locked")


def test_the_largest_other_visit_makes_room(visits, monkeypatch):
    monkeypatch.setattr(visit, "MOST_BYTES", 100)
    for token, size in {"small": 10, "large": 40, "asking": 45}.items():
        visits.open(token).of(Load).nbytes = size
    assert not visits.make_room(visits.open("asking"), 56)
    assert visits.find("large")
    assert visits.make_room(visits.open("asking"), 20)
    assert [bool(visits.find(token)) for token in ("small", "large", "asking")] == [True, False, True]


def test_the_number_of_visits_is_bounded(visits, monkeypatch):
    monkeypatch.setattr(visit, "MOST_VISITS", 2)
    for token in "abac":
        visits.open(token)
    assert [bool(visits.find(token)) for token in "abc"] == [True, False, True]


def test_without_a_cookie_each_session_has_its_own():
    script = (
        "import streamlit as st; from fresh.ui.visit import visit\n"
        "visit().of(list).append(1); st.text(len(visit().of(list)))"
    )
    first, second = (AppTest.from_string(script, default_timeout=60) for _ in range(2))
    assert (first.run().run().text[0].value, second.run().text[0].value) == ("2", "1")
