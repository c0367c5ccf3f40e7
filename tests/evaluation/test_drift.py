from dataclasses import replace
from datetime import date

import numpy as np
import pytest
from scipy.stats import binom

from fresh.catalogue.cards import card
from fresh.checking import check_each
from fresh.cli.main import main
from fresh.data.sets import local_photos
from fresh.monitoring import WATCHED_DAYS, Signal, drift, saved_drift
from fresh.photos.intake import open_photo
from fresh.photos.pixels import to_jpeg
from fresh.shelf import EXPLAINED, saved_check
from fresh.store.checks import SavedCheck, save_checks


def replayed(light, day):
    photos = [open_photo(entry.path).pixels for entry in local_photos("meat", "test")[::19]]
    sources = [("", lambda pixels=pixels: to_jpeg(np.uint8(pixels * light))) for pixels in photos]
    results = enumerate(check_each(sources, "meat"))
    return [replace(saved_check(result, number < EXPLAINED), day=day) for number, result in results]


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


def calm(count, **more):
    return [SavedCheck("meat", card("meat").version, str(n), "ok", "fresh", **more) for n in range(count)]


def test_the_all_clear_waits_for_the_checks_that_it_asked_for(capsys):
    save_checks(calm(4))
    missing = drift(card("meat"), calm(4)).missing
    assert main(["store"]) == 0
    assert f"meat: 4. Too few checks to tell. Save {missing} more" in capsys.readouterr().out
    assert drift(card("meat"), calm(3 + missing)).headline == "Too few checks to tell"
    assert drift(card("meat"), calm(4 + missing)).headline == "No sign that it has gone stale"


def test_each_signal_is_judged_on_its_own_count():
    found = drift(card("meat"), calm(100, background=0.0) + calm(2, answer="fresh"))
    assert found.details == [f"Corrections: not judged yet, {found.signals[2].needed - 2} more needed."]


@pytest.mark.parametrize("reference", [0, 0.05, 0.33, 0.6])
def test_with_the_values_that_it_needs_a_clear_rise_is_noticed_nine_times_in_ten(reference):
    def power(count):
        days = ({"day": [1] * high + [0] * (count - high)} for high in range(count + 1))
        raised = [Signal("", each, reference).raised for each in days]
        return binom.pmf(range(count + 1), count, reference + 0.3) @ raised

    needed = Signal("", {}, reference).needed
    assert power(needed - 1) < 0.9 <= min(map(power, range(needed, needed + 5)))
    assert Signal("", {str(day): [0] for day in range(needed)}, reference).missing == 0


def test_only_the_latest_days_are_read():
    days = [date.fromordinal(740_000 + 2 * number).isoformat() for number in range(WATCHED_DAYS + 5)]
    save_checks([each for day in days for each in calm(2, day=day)])
    assert list(saved_drift(card("meat")).mix_by_day) == days[5:]
