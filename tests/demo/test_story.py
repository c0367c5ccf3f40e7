"""The tour's money, which needs no network."""

import re
from dataclasses import replace

import numpy as np
import pytest

from fresh.business.example import EXAMPLE
from fresh.business.turning import turning_points
from fresh.business.year import Year
from fresh.costs.scenario import Scenario
from fresh.demo import story
from fresh.demo.chain import FOLLOWED, for_client, scenario_of, with_incident_cost
from fresh.demo.pilot import targets
from fresh.demo.summary import Exhibit, client_summary
from fresh.errors import FreshError
from fresh.reports.case_findings import about

SCENARIO = scenario_of(EXAMPLE, FOLLOWED)


@pytest.mark.parametrize("cost", [10, 10_000])
def test_the_tour_prices_the_very_actions_that_the_year_counts(cost):
    case = with_incident_cost(EXAMPLE, cost)
    counts = story.measured(replace(SCENARIO, incident_cost=cost)).counts
    assert counts / counts.sum(axis=1, keepdims=True) == pytest.approx(Year(case).measured_rates[0])


def test_three_mistakes_cost_what_the_study_says_at_its_own_prices():
    assert [each.cost for each in story.mistakes(Scenario())] == pytest.approx([9, 3.5, 499.75])
    assert story.studied_models(Scenario()).title.endswith("costs more")
    assert story.studied_models(Scenario(incident_cost=0)).title.endswith("also the cheaper")


def test_the_sentences_follow_the_figures():
    before, now = (story.measured(replace(SCENARIO, incident_cost=cost)) for cost in (100, 1e6))
    assert "move the slider" in story.on_change(before, before)
    moved = np.count_nonzero(before.chosen != now.chosen)
    assert f"more careful: it changes its action on {moved:,} test" in story.on_change(before, now)
    assert "less careful" in story.on_change(now, before)
    assert ("only" in story.on_cost(now)) == (now.mcc >= min(now.baseline_mccs.values()))


@pytest.mark.parametrize("stores", ["1", "5000"])
def test_each_target_of_a_pilot_lies_on_the_side_where_fresh_pays(stores):
    year = Year(for_client(EXAMPLE, "", "$", stores))
    limits = {row[0]: row[2] for row in targets(year).rows}
    assert limits["Spoiled items sold in a year"].startswith("below")
    if "check_minutes" in [each.key for each in turning_points(year)]:
        assert limits["Time for a hand check"].startswith("below")
    assert limits.get("Share of the shelf that is past its best", "above").startswith("above")
    assert ("break even" in targets(year).note) == (year.saving <= 0)


@pytest.mark.parametrize(("currency", "stores"), [("", "3"), ("€", "0"), ("€", "12,5"), ("€", "many")])
def test_a_client_that_cannot_be_is_refused(currency, stores):
    with pytest.raises(FreshError):
        for_client(EXAMPLE, "A", currency, stores)


def test_the_summary_has_the_clients_figure_and_keeps_their_name_as_text():
    year = Year(for_client(EXAMPLE, "<script>Müller & Co", "CHF", "1 200"))
    page = client_summary(year, [Exhibit(np.zeros((9, 9, 3), np.uint8), "Discard", "Why.", "Whose.")])
    assert "&lt;script&gt;Müller &amp; Co" in page
    assert not re.search("<script|https?:", page)
    assert all(
        words in page
        for words in (about(year.case, year.saving), "1,200 stores", "costs CHF 100 when", "Whose.")
    )
