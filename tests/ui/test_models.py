"""The chosen model stays, and no other takes its place unasked."""

from streamlit.testing.v1 import AppTest

from fresh.data.examples import example
from fresh.data.folders import labelled
from fresh.photos.containers import files_at
from fresh.store.models import delete_model
from fresh.teaching.teach import teach
from tests.pictures import fruit_folder


def choose(name):
    from fresh.catalogue.cards import card
    from fresh.ui.state import choose_model

    choose_model(card(name))


def test_a_deleted_model_is_named_on_every_page_until_another_is_chosen(visitor, tmp_path):
    teach(labelled(files_at(fruit_folder(tmp_path))), "fruit")
    in_use = visitor.opens("scale").selectbox("model_choice").set_value("fruit").run()
    assert visitor.opens("scale").selectbox("model_choice").value == "fruit"
    walk = visitor.opens("round")
    assert walk.selectbox("model_choice").value == "auto"
    walk.selectbox("model_choice").set_value("fruit").run()
    delete_model("fruit")
    for app in (in_use.run(), walk.run(), visitor.opens("scale")):
        assert "“fruit” is no longer available" in app.warning[0].value
        assert (len(app.exception), len(app.header), len(app.metric)) == (0, 0, 0)
    assert in_use.button[0].click().run().header[0].value == "Tap your product"


def test_a_model_that_is_tried_elsewhere_steers_neither_the_round_nor_teaching(visitor):
    visitor.brings("round", ("shelf.jpg", b"no picture"))  # Spares it the examples.
    for tried in ("produce-freshness", "produce"):
        assert not AppTest.from_function(choose, args=(tried,), default_timeout=120).run().exception
        assert visitor.opens("round").selectbox("model_choice").value == "auto"
        assert visitor.opens("store", view="teaching").selectbox("teach_base").value == "meat"
    asked = visitor.opens("store", view="teaching", **{"from": "produce"})
    assert asked.selectbox("teach_base").value == "produce"


def test_the_explained_class_stays_when_the_model_changes(visitor, data):
    visitor.brings("photo-grade", ("chop.jpg", example("Fresh").data))
    app = visitor.opens("check", closer="true")
    app.segmented_control[0].set_value("spoiled").run()
    app.selectbox("model_choice").set_value("meat").run()
    assert app.segmented_control[0].value == "spoiled"
    assert any("against spoiled" in each.value for each in app.markdown)
    assert "Why fresh" in [each.value for each in app.subheader]  # The verdict keeps its own reasons.
