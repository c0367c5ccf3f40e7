"""The yearly figures against an independent calculation, and the sentences against the figures."""

import json
import math
import re
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fresh.business.account import running_cost
from fresh.business.case import Case, Product
from fresh.business.evidence import Evidence
from fresh.business.example import EXAMPLE
from fresh.business.fields import CHANCE_KEYS, PRODUCT_FIELDS
from fresh.business.files import read_case, to_json
from fresh.business.turning import turning_points
from fresh.business.uncertainty import model_errors
from fresh.business.year import BY_HAND, Year
from fresh.cards import built_in_cards
from fresh.costs.scenario import Scenario
from fresh.evaluation.intervals import interval
from fresh.evaluation.outcome import LIVE, Outcome
from fresh.grades import SPOILED
from fresh.reports import case_findings as findings
from fresh.reports import case_summary
from fresh.subjects import MEAT, PRODUCE_FRESHNESS
from tests.business import by_hand
from tests.business.builders import large_case
from tests.evaluation.builders import stored_model

CARDS = built_in_cards()
PORK = ["Pork chops", "Pork loin"]
shares = st.sampled_from([0, 0.01, 0.1, 0.3, 0.5])
products = st.builds(
    lambda subject, measured, numbers: Product("Some", subject.default_model * measured, subject, numbers),
    st.sampled_from([MEAT, PRODUCE_FRESHNESS]),
    st.sampled_from([True, True, False]),
    st.fixed_dictionaries(
        {},
        optional={"price": st.integers(0, 40), "volume": st.integers(0, 200), "dated": st.integers(0, 1)}
        | dict.fromkeys(["half_fresh", "spoiled", *CHANCE_KEYS], shares)
        | {"incident_cost": st.sampled_from([0, 10, 10_000])},
    ),
)
cases = st.builds(
    Case,
    st.lists(products, max_size=4).map(tuple),
    given=st.fixed_dictionaries(
        {},
        optional=dict.fromkeys(["wage", "running_store", "running_central"], st.sampled_from([0, 5, 60]))
        | dict.fromkeys(["unfamiliar", "displaced", "check_miss_rate", "loose_spoiled_pulled"], shares)
        | {"stores": st.integers(1, 500)},
    ),
    only_where_it_pays=st.booleans(),
)


def moved(year, point):
    now = year.measured_numbers[point.key]
    return now * point.turns_at / point.now if np.any(now) else now + point.turns_at


def saving_at(year, point):
    numbers = year.measured_numbers | {point.key: moved(year, point)}
    gains = year.gains_if(numbers)
    return gains.clip(0 if year.case.only_where_it_pays else None).sum() - running_cost(numbers)


def test_the_worked_example_matches_an_independent_calculation():
    year = Year(EXAMPLE, CARDS)
    gains = {name: by_hand.change([name], "profit") for name in by_hand.PRODUCTS}
    saving = by_hand.change(PORK, "profit") - by_hand.RUNNING
    assert dict(zip([each.name for each in year.measured], year.gains, strict=True)) == pytest.approx(gains)
    assert [each.name for each in year.products] == [name for name, gain in gains.items() if gain > 0] == PORK
    assert year.saving == pytest.approx(saving)
    assert year.payback_months == pytest.approx(12 * by_hand.SETUP / saving)
    assert year.food_saved_kg == pytest.approx(-by_hand.change(PORK, "wasted_kg"))
    assert year.spoiled_sold == pytest.approx(sum(by_hand.year_of(name, "fresh")["spoiled"] for name in PORK))
    everywhere = Year(replace(EXAMPLE, only_where_it_pays=False), CARDS)
    assert everywhere.saving == pytest.approx(sum(gains.values()) - by_hand.RUNNING)
    assert everywhere.saving == pytest.approx(year.saving_on_all)
    assert everywhere.against_today[BY_HAND] == pytest.approx(by_hand.change(gains, "profit", "hand"))


def test_the_docs_quote_the_worked_example_as_the_command_prints_it():
    year, docs = Year(EXAMPLE, CARDS), (by_hand.ROOT / "docs" / "yearly-case.md").read_text("utf-8")
    (quoted,) = re.findall(r"```text\n(.*?)\n```", docs, re.S)
    printed = case_summary.as_text(year).split("\n\n")
    assert quoted.split("\n\n") == printed[1:6]
    wasted = year.wasted_share_today
    assert f"wastes {wasted:.0%} of the pork in the round, which is {0.3 * wasted:.1%}" in docs


def test_each_of_many_products_gets_the_live_action_at_its_own_prices():
    year = Year(large_case(150).changed({"wage": 30, "check_miss_rate": 0.1}), CARDS)
    for product, rates in zip(year.measured, year.measured_rates, strict=True):
        own = {key: product.numbers[key] for key in ("discount_price", "incident_cost", *CHANCE_KEYS)}
        scenario = Scenario(full_price=product.numbers["price"], check_cost=0.25, check_miss_rate=0.1, **own)
        counts = Outcome(year.evidence[product.model].predictions, scenario, LIVE).counts
        assert rates == pytest.approx(counts / counts.sum(axis=1, keepdims=True))
    assert {each.set_name for each in year.evidence.values()} == {"grouped", "sources"}


@pytest.mark.parametrize("model", ["", "auto", "produce", "deleted"])
def test_food_without_a_measured_model_claims_nothing(model):
    year = Year(replace(EXAMPLE, products=(*EXAMPLE.products, Product("Salmon", model))), CARDS)
    assert year.saving == Year(EXAMPLE, CARDS).saving
    assert "No measured model grades Chicken breast and Salmon" in findings.scope(year)[-1]


def test_a_saving_on_few_groups_of_photos_is_not_promised():
    apples = Product("Apples", PRODUCE_FRESHNESS.default_model, PRODUCE_FRESHNESS)
    year = Year(Case((apples,), given={"loose_fresh_pulled": 0.3}), CARDS)
    assert year.saving_interval[0] > 0
    assert findings.headline(year).endswith("but the evidence is thin")
    assert "111 half-fresh photos in 2 groups" in findings.warnings(year)[-1]
    assert findings.warnings(Year(EXAMPLE, CARDS)) == []


def test_a_stores_own_model_counts_by_the_grades_that_its_classes_stand_for():
    grades = {"mouldy": "spoiled", "good": "fresh", "tired": "half-fresh", "prime": "fresh"}
    stored_model("ours", grades, actual=[0, 1, 2, 3] * 3, predicted=[0, 3, 2, 1] * 3)
    year = Year(Case((Product("Steak", "ours", MEAT, {"price": 20}),)))
    assert year.measured_rates.tolist() == [np.eye(3, 4).tolist()]
    assert "measured on 6 fresh photos" in findings.warnings(year)[-1]


def test_no_photo_rescues_a_pack_that_its_date_pulls():
    pulled = {
        f"dated_{grade}_{done}": done == "pulled"
        for grade in ("fresh", "half_fresh", "spoiled")
        for done in ("marked", "pulled")
    }
    year = Year(Case(EXAMPLE.products[:2], given=pulled, only_where_it_pays=False), CARDS)
    assert [way.takings.sum() for way in year.ways.values()] == [0] * 4
    assert year.saving == -by_hand.RUNNING


@given(cases)
@settings(max_examples=40)
def test_sentences_agree_with_the_figures(case):
    year = Year(case, CARDS)
    (low, high), headline, warned = (
        year.saving_interval,
        findings.headline(year),
        " ".join(findings.warnings(year)),
    )
    assert low <= year.saving <= high
    assert year.saving == pytest.approx(year.gains[year.used].sum() + year.waterfall["running"], abs=1e-3)
    assert ("Fresh saves" in headline) == (low > 0 and "too narrow" not in warned)
    assert ("Fresh loses" in headline) == (year.saving <= 0) == math.isinf(year.payback_months)
    assert ("by hand" in warned) == (year.against_today[BY_HAND] > max(year.saving, 0))
    assert ("More spoiled" in warned) == (year.spoiled_sold >= year.today.spoiled_sold.sum() + 0.5)
    assert ("does not pay" in " ".join(findings.scope(year))) == any(year.gains <= 0)
    assert all(saving_at(year, point) == pytest.approx(0, abs=0.1) for point in turning_points(year))
    assert not re.search(r"\b(nan|inf)\b", case_summary.as_text(year) + case_summary.one_page(year))
    saved = case_summary.as_json(Year(read_case("case.json", to_json(case)), CARDS))
    assert saved == case_summary.as_json(year) and json.dumps(saved, allow_nan=False)


@pytest.mark.parametrize(
    "case",
    [EXAMPLE, replace(EXAMPLE, only_where_it_pays=False), EXAMPLE.changed({"photo_minutes": 1})],
    ids=["saves", "loses", "pays on nothing"],
)
def test_typing_a_turning_point_brings_the_saving_to_nil(case):
    year, exact = Year(case, CARDS), 0
    for point in turning_points(year):
        if point.key in PRODUCT_FIELDS:
            rows = zip(year.measured, moved(year, point)[:, 0], strict=True)
            typed = replace(case, products=tuple(each.changed({point.key: number}) for each, number in rows))
        elif point.field.kind == "count":  # It cannot be typed, unless it is whole.
            continue
        else:
            typed = case.changed({point.key: point.turns_at})
        if np.array_equal((turned := Year(typed, CARDS)).measured_rates, year.measured_rates):
            assert turned.saving == pytest.approx(0, abs=0.1)
            exact += 1
    assert exact >= 1


def test_no_miss_in_ten_groups_leaves_room_for_many():
    year = Year(Case(EXAMPLE.products[:1], only_where_it_pays=False).changed({"check_miss_rate": 0}), CARDS)
    on_sale_today = year.today.items[0, SPOILED] * 0.2
    assert year.spoiled_sold == 0
    # Jeffreys' bound for 0 of 10 is 22%, and 5% of what is marked down is bought.
    assert year.spoiled_sold_interval[1] / (0.05 * on_sale_today) == pytest.approx(0.22, abs=0.04)


def test_the_interval_covers_the_saving_of_the_groups_that_it_is_drawn_from():
    stored = Year(EXAMPLE, CARDS).evidence[MEAT.default_model]
    photos, random = stored.predictions, np.random.default_rng(0)
    costs = np.array([by_hand.costs_of(by_hand.PRODUCTS["Pork chops"])])
    worth = -costs * np.array([0.77, 0.2, 0.03])[:, None]

    def figure(evidence):
        return (evidence.counts(costs).sum(axis=1) / evidence.sizes.sum(axis=0)[:, None] * worth).sum()

    covered = []
    for _ in range(100):
        rows = [np.flatnonzero(photos.group_indices == group) for group in random.integers(30, size=30)]
        groups = np.repeat(np.arange(30), list(map(len, rows)))
        drawn = Evidence(replace(photos.rows(np.concatenate(rows)), groups=groups), "drawn")
        low, high = interval(figure(drawn) + model_errors(drawn, drawn.counts(costs), worth))
        covered.append(low <= figure(stored) <= high)
    assert np.mean(covered) >= 0.88


def test_a_chances_interval_carries_into_the_saving():
    key, chops = "buy_half_fresh_discount", EXAMPLE.products[0]

    def year_with(chance, **intervals):
        return Year(Case((replace(chops.changed({key: chance}), intervals=intervals),)), CARDS)

    sure, doubtful = year_with(0.8), year_with(0.8, **{key: (0.5, 0.95)})
    assert doubtful.saving == sure.saving
    at_low_end = sure.gains_if({key: np.array([[0.5]])})[0] - by_hand.RUNNING
    assert at_low_end < sure.saving_interval[0]
    assert (
        at_low_end - (sure.saving - sure.saving_interval[0])
        < doubtful.saving_interval[0]
        < at_low_end + 5_000
    )
