import csv
import io
import math

import numpy as np
import pytest

from fresh.costs.scenario import Scenario
from fresh.evaluation.comparison import Comparison
from fresh.evaluation.model_predictions import line_up
from fresh.evaluation.outcome import Policy
from fresh.reports.cost_report import html_report
from fresh.tables.table import Table, text, whole
from tests.evaluation.builders import sure

ACTUAL = np.arange(60) % 3


def discarding(rows, name, **more):
    """Right but for these fresh photos, which it discards."""
    predicted = ACTUAL.copy()
    predicted[3 * np.array(rows, dtype=int)] = 2
    return sure(ACTUAL, predicted, name=name, **more)


def compare(*compared, scenario=None, checks=False):
    return Comparison("grouped", compared, scenario or Scenario(), Policy(checks=checks))


def test_a_lead_inside_one_look_alike_group_is_too_close_to_call():
    for groups, close in ((None, False), (np.maximum(np.arange(60), 36), True)):
        models = discarding(range(12), "worse", groups=groups), discarding([0], "better", groups=groups)
        assert bool(compare(*models).too_close) == close


def test_pairing_sees_a_lead_that_separate_photos_cannot():
    better = discarding(range(10), "better")
    assert not compare(better, discarding(range(16), "worse")).too_close
    assert compare(better, discarding(range(16), "worse", own_photos=True)).too_close


def test_baselines_give_every_photo_one_action():
    per_three_photos = [3.5 + 99.9, 4 + 499.75, 9 + 4.5, 3]
    found = compare(sure(ACTUAL, ACTUAL)).best.baseline_mccs
    assert list(found.values()) == pytest.approx(np.array(per_three_photos) * 451 / 3)


@pytest.mark.parametrize("checks", [False, True])
def test_sweeps_price_models_as_the_ranking_does(checks):
    models, other = (discarding([1, 2], "a"), discarding([3], "b")), Scenario(full_price=20)
    expected = [outcome.mcc for outcome in compare(*models, scenario=other, checks=checks).outcomes]
    assert compare(*models, checks=checks).mccs_under(other).tolist() == expected


def test_models_are_lined_up_on_the_photos_that_they_share():
    whole_set = sure([0, 1, 2], [0, 1, 2], groups=[7, 8, 9])
    upload = sure([2, 0], [1, 0], files=["C:\\photos\\2.JPG", "0.jpg"], own_photos=True)
    ours, theirs = line_up((whole_set,), upload)
    assert ours.files.tolist() == ["test/0.jpg", "test/2.jpg"]
    assert (theirs.likeliest.tolist(), theirs.groups.tolist(), theirs.own_photos) == ([0, 1], [7, 9], False)


@pytest.mark.parametrize(("actual", "files"), [([0, 1], ["0.jpg", "x.jpg"]), ([1, 1], ["0.jpg", "1.jpg"])])
def test_an_upload_about_other_photos_leaves_ours_whole(actual, files):
    ours, upload = sure([0, 1, 2], [0, 1, 2]), sure(actual, actual, files=files, own_photos=True)
    assert line_up((ours,), upload) == (ours, upload)


def test_exported_text_is_never_a_formula_and_numbers_stay_numbers():
    rows = [["=1+1", -4.5], ["\t@SUM(A1)", math.nan], ["a;=2", 1234.5]]
    exported = Table("", {"+Model": text, "Cost": whole}, rows).to_csv().decode("utf-8-sig")
    expected = [["'+Model", "Cost"], ["'=1+1", "-4.5"], ["'\t'@SUM(A1)", ""], ["a;'=2", "1234.5"]]
    assert list(csv.reader(io.StringIO(exported))) == expected


def test_the_report_holds_the_figures_and_keeps_users_text_as_text():
    comparison = compare(discarding([0], "</script><img id=x>"), discarding(range(12), "other"))
    report = html_report(comparison, [], [])
    assert "<h1>Too early to call: &lt;/script&gt;&lt;img id=x&gt; needs" in report
    assert "<img id=x>" not in report
    assert "<td>$67.65</td>" in report
