from fresh.data.examples import synthetic
from tests.pictures import packed


def test_a_damaged_zip_leaves_the_other_results_and_a_reload_keeps_them(visitor, monkeypatch):
    photo = synthetic("Fresh").data
    archive = packed({"in.jpg": photo}).getvalue()
    visitor.brings("shelf", ("cut.zip", archive[:500]), ("whole.zip", archive), ("IMG_0042", photo))
    first = visitor.opens("shelf")
    monkeypatch.delattr("fresh.ui.shelf.check_each")  # The second session must not start again.
    for app in (first, visitor.opens("shelf")):
        assert sorted(app.dataframe[0].value["File"]) == ["IMG_0042", "in.jpg"]
        assert "cut.zip is not a readable ZIP" in app.text[0].value
