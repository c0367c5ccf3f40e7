from msgspec.structs import replace

from fresh.access import Role
from fresh.catalogue.cards import card
from fresh.costs.dates import PackDate
from fresh.data.examples import synthetic
from fresh.rounds.running import finish_round
from fresh.rounds.tasks import decided_again
from fresh.store.checks import SavedCheck, save_checks
from fresh.store.rounds import STORE_LOG as LOG
from fresh.ui.round.clipboard import Clipboard
from tests.pictures import packed
from tests.rounds.builders import DAY, TODAY, crate, filled, item, logged


def tap(app, label):
    next(each for each in app.button if label in each.label).click().run()
    assert not app.exception


def said(app):
    return " ".join(each.value for each in (*app.markdown, *app.caption, *app.warning)).replace("\\", "")


def test_a_damaged_zip_leaves_the_other_results_and_a_reload_keeps_them(visitor, monkeypatch):
    photo = synthetic("Fresh").data
    archive = packed({"in.jpg": photo}).getvalue()
    visitor.brings("round", ("cut.zip", archive[:500]), ("whole.zip", archive), ("IMG_0042", photo + b"."))
    first = visitor.opens("round")
    monkeypatch.delattr("fresh.ui.round.clipboard.Delivery")  # The second session must not start again.
    for app in (first, visitor.opens("round")):
        assert "Checked 2 photos." in said(app)
        assert "cut.zip is not a readable ZIP" in app.text[0].value
    assert sorted(each.file for each in LOG.items(1)) == ["IMG_0042", "in.jpg"]


def test_a_crate_of_24_is_one_entry_that_takes_four_taps(visitor):
    (round_id,) = logged()
    LOG.add(round_id, crate(["sell", "discard", "inspect", "discount", "sell", "inspect"] * 4))
    app = visitor.opens("round")
    assert "Pull: items 2, 8, 14 and 20 (Apple)" in said(app) and len(app.button) < 16
    tap(app, "Spoiled")
    tap(app, "I checked all 7")
    tap(app, "Pulled all 5")
    tap(app, "Marked down all 4")
    assert app.success[0].value == "Nothing is left to do."
    tap(app, "Undo")
    assert [each.place for each in LOG.items(round_id) if each.chore] == [4, 10, 16, 22]


def test_a_photo_of_many_foods_takes_no_more_taps_than_a_crate(visitor):
    (round_id,) = logged()
    theirs = PackDate((TODAY - DAY,), "use-by", unplaced=True)
    foods = ["apple", "pear", "lemon", None] * 3
    items = [
        decided_again(replace(each, food=food, dates=(theirs,)))
        for each, food in zip(crate(["sell", "sell", "discard"] * 4), foods, strict=True)
    ]
    LOG.add(round_id, items)
    app = visitor.opens("round")
    tap(app, "None of these 8 has a date")
    tap(app, "Pulled all 4")
    assert app.success[0].value == "Nothing is left to do."


def test_a_new_round_points_to_what_the_last_one_did_not_pull(visitor):
    reduced = item("sell", TODAY - DAY, today=TODAY - DAY, checked=item().checked - DAY)
    finish_round(LOG, logged(item("discard"))[0])
    finish_round(LOG, logged(reduced)[0])
    logged(item("sell"))
    app = visitor.opens("round")
    tap(app, "Round 1 still has 1 item to pull")
    tap(app, "Pulled")
    tap(app, "Go to the open round")
    assert "Round 3" in said(app) and not any("to pull" in each.label for each in app.button)

    app.selectbox("round_choice").set_value(2).run()
    assert not any("Marked down" in each.label for each in app.button)
    tap(app, "Decide for today")
    tap(app, "Pulled")


def test_a_visitor_neither_sees_nor_changes_the_stores_round(visitor, monkeypatch):
    round_id, pulled = logged(item("discard", product="Our chops"))
    app = visitor.opens("round")
    assert "Our chops" in said(app)
    monkeypatch.setattr("fresh.ui.access.role", lambda: Role.VISITOR)
    visitor.brings("round", ("mine.jpg", b"no picture"))
    tap(app, "Pulled")
    assert "Our chops" not in said(app) and "Nothing is saved until you sign in" in said(app)
    assert LOG.items(round_id) == [pulled]
    assert [each.file for each in visitor.visit.of(Clipboard).practice.items(1)] == ["mine.jpg"]


def test_the_drift_notice_ends_a_round_and_monitor_shows_the_evidence(visitor):
    filled(600)
    assert "spot checks stand for 600 graded items" in said(visitor.opens("store", view="monitoring"))
    app = visitor.opens("round")
    tap(app, "Finish")
    assert not app.warning
    save_checks(SavedCheck("meat", card("meat").version, str(n), "unfamiliar", None) for n in range(300))
    assert "time to teach it again" in said(app.run())


def test_a_round_says_when_the_assumptions_have_changed_since_its_photos(visitor):
    visitor.brings("round", ("first.jpg", b"no picture"))
    assert not visitor.opens("round").info
    assert "have changed since" in visitor.opens("round", incident_cost="500").info[0].value
    finish_round(LOG, 1)
    visitor.brings("round", ("second.jpg", b"no picture"))
    assert not visitor.opens("round").info
