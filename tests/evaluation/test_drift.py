from dataclasses import replace

import numpy as np

from fresh.catalogue.cards import card
from fresh.checking import check_each
from fresh.costs.scenario import Scenario
from fresh.data.sets import local_photos
from fresh.monitoring import drift
from fresh.photos.intake import open_photo
from fresh.photos.pixels import to_jpeg
from fresh.shelf import shelf_rows, totals, worst_first
from fresh.store.checks import SavedCheck
from tests.pictures import first_test_photo


def replayed(light, day):
    photos = [open_photo(entry.path).pixels for entry in local_photos("meat", "test")[::19]]
    sources = [("", lambda pixels=pixels: to_jpeg(np.uint8(pixels * light))) for pixels in photos]
    return [replace(row.saved, day=day) for row in shelf_rows(check_each(sources), to_save=True)]


def test_a_change_of_lighting_raises_the_notice_and_unchanged_photos_do_not(data):
    usual, dim = replayed(1, "2027-01-01"), replayed((0.5, 0.45, 0.35), "2027-01-02")
    assert drift(card("meat"), usual).causes == []
    assert drift(card("meat"), usual + dim).causes[0].startswith("Unfamiliar photos")
    assert drift(card("meat"), dim + [replace(each, day="2027-01-03") for each in usual]).causes == []


def test_many_corrections_raise_it_and_one_does_not():
    def causes(corrected):
        answers = ["spoiled"] * corrected + ["fresh"] * (10 - corrected)
        return drift(
            card("meat"),
            [SavedCheck("meat", card("meat").version, "", "ok", "fresh", None, each) for each in answers],
        ).causes

    assert not causes(1)
    assert causes(5)[0].startswith("Corrections: 50% lately")


def test_a_shelf_comes_worst_first_with_its_takings(data):
    sources = [(grade, first_test_photo(grade).read_bytes) for grade in ("fresh", "spoiled")]
    rows = worst_first(shelf_rows(check_each([*sources, ("bad", bytes)]), to_save=False))
    assert [row.outcome for row in rows] == ["discard", "error", "sell"]
    assert [round(revenue) for *_, revenue in totals(rows, Scenario()).rows] == [0, 0, 9]
