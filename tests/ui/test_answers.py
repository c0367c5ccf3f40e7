"""An answer belongs to the piece, photo and page that it was given on."""

import numpy as np

from fresh.catalogue.cards import card
from fresh.checking import check
from fresh.data.examples import example, synthetic
from fresh.explain.overlays import shaded
from fresh.photos.intake import read_photo
from fresh.photos.pixels import to_jpeg
from fresh.store.checks import saved_checks
from fresh.store.photos import kept_photos
from fresh.subjects import MEAT
from fresh.ui.live.frames import graded_frame
from fresh.ui.verdict import UNJUDGED


def press(app, label, number=0):
    [button for button in app.button if button.label.replace("\\", "") == label][number].click().run()
    assert not app.exception


def saving(app):
    for key in ("keep_photos", "save_checks"):
        app.toggle(key).set_value(True).run()
    return app


def words(app):
    return " ".join(text.value for text in [*app.header, *app.markdown, *app.info]).replace("\\", "")


def test_a_correction_changes_the_card_but_never_to_a_more_lenient_action(visitor, data):
    app = visitor.opens("check")
    assert "Sell" in app.header[0].value
    press(app, "spoiled")
    assert "Discard" in app.header[0].value
    assert "You said :red-badge[Spoiled] · the model said :green-badge[Fresh]" in words(app)
    assert "Sell" not in words(visitor.opens("check"))
    assert kept_photos() == []

    visitor.brings("photo-grade", ("next.jpg", example("Spoiled").data))
    assert "You said" not in words(app.run())
    press(app, "fresh")
    assert "Discard" in app.header[0].value


def test_each_piece_is_kept_and_saved_with_its_own_answer(visitor, data):
    both = example("Two pieces").data
    visitor.brings("photo-grade", ("both.jpg", both))
    app = saving(visitor.opens("check"))
    left, right = (tuple(verdict.piece.box) for verdict in check(read_photo(both)).verdicts)
    for label, box in (("half-fresh", left), ("spoiled", right), ("spoiled", right)):
        visitor.taps(box)
        press(app.run(), label)
    assert {(each.box, each.label) for each in kept_photos()} == {(left, "half-fresh"), (right, "spoiled")}
    saved = sorted((each.label, each.answer) for each in saved_checks(card(MEAT.default_model)))
    assert saved == [("fresh", "half-fresh"), ("spoiled", "spoiled")]


def test_a_refused_photo_is_kept_only_after_a_question(visitor):
    visitor.brings("photo-grade", ("tray.jpg", synthetic("Empty tray").data))
    app = saving(visitor.opens("check"))
    for reply, kept in (("Do not keep it", []), ("Keep it anyway", ["fresh"])):
        press(app, "fresh")
        assert ("Keep it as fresh" in app.warning[0].value, kept_photos()) == (True, [])
        press(app, reply)
        assert (len(app.warning), [each.label for each in kept_photos()]) == (0, kept)


def test_the_scale_confirms_only_what_was_tapped_on_it(visitor, data):
    apples = ("apples.jpg", example("Apples").data)
    for box in ("photo-grade", "photo-shortlist"):
        visitor.brings(box, apples)
    press(saving(visitor.opens("check")), "fresh")
    scale = visitor.opens("scale")
    assert "Confirmed" not in words(scale)
    assert "Confirmed" in words(scale.button("tile-0").click().run())
    visitor.brings("photo-shortlist", apples)
    assert "Confirmed" not in words(scale.run())


def test_a_photo_without_colour_shows_no_leaning(visitor, data):
    grey = read_photo(example("Fresh").data).pixels.mean(axis=2, keepdims=True).repeat(3, axis=2)
    visitor.brings("photo-grade", ("grey.jpg", to_jpeg(grey.astype("uint8"))))
    app = visitor.opens("check", closer="true")
    assert "has no colour" in words(app)
    assert not any(word in words(app) for word in ("leans", "%", "evidence"))
    assert not app.get("progress")


def test_food_that_was_not_judged_is_shaded_and_named_beside_the_instruction(visitor, data, monkeypatch):
    visitor.brings("photo-grade", ("both.jpg", example("Two pieces").data))
    assert UNJUDGED not in words(visitor.opens("check"))
    left_half = np.tile([True, False], (2, 1))
    monkeypatch.setattr("fresh.checking.unjudged_food", lambda *_: left_half)
    app = visitor.opens("check")
    assert UNJUDGED in words(app) and "look through" not in app.header[0].value
    assert UNJUDGED in graded_frame(check(read_photo(example("Two pieces").data)))["message"]
    assert shaded(np.full((20, 20, 3), 90, np.uint8), left_half)[10, [0, -1], 0].tolist() == [30, 90]
