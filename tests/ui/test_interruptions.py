"""A click stops the running script at its next Streamlit call. Whichever that is, the next run is right."""

from itertools import count, cycle

import pytest
from streamlit.runtime.scriptrunner import ScriptRunner, StopException
from streamlit.testing.v1 import AppTest

from fresh.paths import app_root
from fresh.subjects import MEAT

# Some of the calls are Streamlit's own, around the script, where a stop ends the thread.
pytestmark = pytest.mark.filterwarnings("ignore::pytest.PytestUnhandledThreadExceptionWarning")


@pytest.fixture
def cut_short(monkeypatch):
    """Sends a widget's new value, stops that run at one of its calls, and runs again."""

    def run(widget, calls):
        made = count()

        def stop_there(_):
            if next(made) == calls:
                raise StopException

        with monkeypatch.context() as patch:
            patch.setattr(ScriptRunner, "_maybe_handle_execution_control_request", stop_there)
            app = widget.run()
        app._tree = widget.root  # A browser keeps the widgets that a stopped run did not reach.
        app.run()
        assert not app.exception
        return app

    return run


def started(script):
    return AppTest.from_string(script, default_timeout=120).run()


def test_an_edit_reaches_the_numbers(cut_short):
    app = AppTest.from_file(app_root() / "pages/costs.py", default_timeout=120).run()
    for calls in range(0, 80, 4):
        (box,) = (each for each in app.text_input if each.label.startswith("Incident cost"))
        app = cut_short(box.set_value(str(500 + calls)), calls)
        assert app.session_state["desk"].scenario(MEAT).incident_cost == 500 + calls


def test_a_chosen_model_is_taken(cut_short, visitor):
    app = started("""
from fresh.cards import shipped_cards
from fresh.subjects import Task
from fresh.ui.model_picker import model_in_use, pick_model

pick_model(shipped_cards(), model_in_use(Task.GRADE))
""")
    for calls, name in zip(range(12), cycle(["meat-resnet18-fe", "meat"])):
        app = cut_short(app.selectbox[0].set_value(name), calls)
        assert app.selectbox[0].value == name


def test_a_file_in_an_upload_box_is_taken(cut_short, visitor):
    app = started(
        "import streamlit as st; from fresh.ui.costs.uploads import take_file; st.button('Run')\n"
        "take_file('File', ['txt'], 1000, 'box', lambda name, data: st.session_state.update(name=name))"
    )
    for calls in range(20):
        visitor.brings("box", (f"{calls}.txt", b"a"))
        app = cut_short(app.button[0].click(), calls)
        assert app.session_state["name"] == f"{calls}.txt"


def test_a_round_takes_each_shot_once(cut_short, visitor):
    app = started("""
import streamlit as st
from fresh.cards import auto_card
from fresh.costs.scenario import default_scenario
from fresh.ui.round import intake
from fresh.ui.round.clipboard import clipboard, method_of

st.button("Run")
board = clipboard()
upload, _ = intake.take_photos(board.log(), method_of(auto_card(), default_scenario))
intake.wait_for(board.feed, st.empty())
st.text([(each.last_photo, each.repeated) for each in board.feed.recent])
""")
    for calls in range(20):
        visitor.brings("round", (f"{calls}.jpg", b"no picture"))
        app = cut_short(app.button[0].click(), calls)
        assert app.text[0].value == str([(calls + 1, 0)])
