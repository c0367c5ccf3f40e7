"""The chosen model stays, and no other takes its place unasked."""

from fresh.data.folders import labelled
from fresh.photos.containers import files_at
from fresh.store.models import delete_model
from fresh.teaching.teach import teach
from tests.pictures import fruit_folder


def test_a_deleted_model_is_named_on_every_page_until_another_is_chosen(visitor, tmp_path):
    teach(labelled(files_at(fruit_folder(tmp_path))), "fruit")
    in_use = visitor.opens("scale").selectbox("model_choice").set_value("fruit").run()
    assert visitor.opens("scale").selectbox("model_choice").value == "fruit"
    assert visitor.opens("round").selectbox("model_choice").value == "auto"  # A round needs one that grades.
    delete_model("fruit")
    for app in (in_use.run(), *map(visitor.opens, ("explain",))):
        assert "“fruit” is no longer available" in app.warning[0].value
        assert (len(app.exception), len(app.header), len(app.metric)) == (0, 0, 0)
    assert in_use.button[0].click().run().header[0].value == "Tap your product"


def test_the_scale_in_one_tab_leaves_the_round_in_another(visitor):
    walk = visitor.opens("round")
    before = walk.selectbox("model_choice").value
    assert visitor.opens("scale").selectbox("model_choice").value != before
    assert walk.run().selectbox("model_choice").value == before
