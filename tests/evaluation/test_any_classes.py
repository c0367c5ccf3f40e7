"""Two grades, five grades and 50 products are priced as a hand calculation prices them."""

import csv

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fresh.catalogue.cards import card
from fresh.cli.main import main
from fresh.costs.classes import ClassCosts
from fresh.costs.scenario import Scenario
from fresh.errors import FreshError
from fresh.evaluation.cost_sheet import read_cost_sheet
from fresh.evaluation.outcome import ClassOutcome, Policy
from fresh.predictions import predictions_path
from fresh.reports import class_tables
from fresh.reports.summary import price
from fresh.store.products import Product, save_product
from tests.costs.strategies import seeds
from tests.evaluation.builders import FIVE_GRADES, predictions, stored_model
from tests.evaluation.by_hand import STUDY_TABLE
from tests.evaluation.test_cost_command import cost


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_two_grades_take_their_cells_from_the_scenario(capsys, folder):
    (folder / "two.csv").write_text("actual,spoiled,fresh\nfresh,0.01,0.99\nfresh,0.2,0.8\nspoiled,0.3,0.7\n")
    lowest, likeliest = (
        cost(capsys, "--predictions", "two.csv", "--rule", rule) for rule in ("lowest-cost", "most-likely")
    )
    assert (lowest["classes"], lowest["cost_table"]) == (["fresh", "spoiled"], [[0, 9], [99.9, 0]])
    assert (lowest["confusion"], lowest["mcc"]) == ([[1, 1], [0, 1]], 9)
    assert (likeliest["confusion"], likeliest["mcc"]) == ([[2, 0], [1, 0]], 99.9)


def test_an_asymmetric_table_is_never_transposed(capsys, folder):
    (folder / "two.csv").write_text("actual,ok,bad\nok,0.92,0.08\nok,0.9,0.1\nbad,0.95,0.05\n")
    (folder / "costs.csv").write_text("Costs 2027\n\n;Bad;OK\nOK;1,00;0\nBad;0;10\n")
    result = cost(capsys, "--predictions", "two.csv", "--costs", "costs.csv")
    assert (result["cost_table"], result["confusion"]) == ([[0, 1], [10, 0]], [[1, 1], [1, 0]])  # At 1/11.


def test_classes_without_prices_cost_one_a_mistake_and_it_says_so(capsys, folder):
    (folder / "five.csv").write_text("actual,predicted\n" + "A,A\nB,C\nC,C\nD,E\nE,A\n")
    assert main(["cost", "--predictions", "five.csv"]) == 0
    printed = capsys.readouterr().out
    assert "(MCC) $3.00" in printed and "a mistake costs $1.00, which is an assumption" in printed


def test_on_the_scale_a_confusion_costs_the_difference_in_price(capsys):
    prices = {"Granny-Smith": 2.5, "Golden-Delicious": 3.75, "Royal-Gala": 2.5, "Orange": 1.2, "Satsumas": 4}
    for name, amount in prices.items():
        save_product(Product(name.replace("-", " "), price=amount))
    model, total = card("produce-cnn"), 0
    with predictions_path(model, "shop").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            pair = {row["actual"], max(model.classes, key=lambda name: float(row[name]))}
            if len(pair) == 2:
                total += np.ptp([prices[name] for name in pair]) if pair <= prices.keys() else 1
    result = cost(capsys, "--model", model.name)
    assert (result["prices"], result["mcc"]) == (prices, pytest.approx(total))
    assert np.shape(result["confusion"]) == np.shape(result["cost_table"]) == (50, 50)
    assert price(model).as_json()["prices"] == {}  # For whoever may not read the store.


def test_a_stored_model_of_five_grades_is_priced_by_grade_or_by_its_own_classes(capsys):
    stored_model("five", FIVE_GRADES, actual=[0, 1, 2, 3, 4], predicted=[1, 1, 0, 4, 2])
    by_grade, own = cost(capsys, "--model", "five"), cost(capsys, "--model", "five", "--own-classes")
    assert (by_grade["cost_table"], by_grade["confusion"]) == (STUDY_TABLE, [[2, 0, 0], [1, 0, 0], [0, 1, 1]])
    assert (own["classes"], own["confusion"][0], own["cost_table"][4]) == (
        list(FIVE_GRADES),
        [0, 1, 0, 0, 0],
        [99.9, 99.9, 499.75, 0, 0],
    )
    assert own["mcc"] == by_grade["mcc"] == 3.5 + 499.75


def test_a_table_overrides_the_cells_of_the_three_grades_too(capsys, folder):
    (folder / "costs.csv").write_text(
        "actual,fresh,half-fresh,spoiled\nfresh,,,20\nhalf-fresh\nspoiled,7,,\n"
    )
    assert cost(capsys, "--costs", "costs.csv")["cost_table"] == [[0, 4, 20], STUDY_TABLE[1], [7, 499.75, 0]]


@given(seeds, st.integers(2, 12))
def test_the_lowest_cost_rule_is_cheapest_and_a_saved_table_reads_back(seed, size):
    random = np.random.default_rng(seed)
    classes = tuple(f"Class {number}" for number in range(size))
    prices = dict(zip(classes[1:], random.integers(1, 9000, size).tolist() / np.float64(1000), strict=False))
    table = ClassCosts(classes, prices=prices, mistake_cost=2, overrides={classes[:2]: -1.5})
    model = predictions(random.integers(size, size=30), random.dirichlet([0.3] * size, 30), classes=classes)
    outcome = ClassOutcome(model, Scenario(), Policy(), table)
    expected = model.probabilities @ outcome.costs
    assert expected[range(30), outcome.chosen] == pytest.approx(expected.min(axis=1))
    assert outcome.total == pytest.approx(outcome.costs[model.actual, outcome.chosen].sum())

    cells = read_cost_sheet("saved.csv", class_tables.costs(outcome).to_csv(), classes[::-1])
    assert ClassCosts(classes, overrides=cells).costs(Scenario()) == pytest.approx(outcome.costs)
    assert table.with_cells(cells, Scenario()).overrides == table.overrides


def test_the_rows_of_a_cost_table_may_be_named_in_any_column():
    cells = read_cost_sheet("costs.csv", b"No.,b,a,actual\n1,4,,a\n2,,7,b\n", ("a", "b"))
    assert cells == {("a", "b"): 4, ("b", "a"): 7}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (",a,b,c\na,0,1,1\nbb,1,0,1\nc,1,1,0", "no row for b"),
        (",a,b\na,0,1\nb,1,0\nc,1,1", "no column for c"),
        (",a,b,c,A\na,0,1,1,0", "two columns for 'a'"),
        (",a,b,c\na,0,ten,1\nb\nc", "Row 2: a taken for b must be a number"),
        (',a,b,c\na,0,"1,500",1\nb\nc', "could be 1500 or 1.5"),
        (",a,b,c\na,0,1,5,1\nb\nc", "Row 2 has more cells"),
        ("Predicted \\ actual,a,b,c\na\nb\nc", "Transpose"),
        ("actual,predicted\na,a", "No row names the classes"),
    ],
)
def test_a_bad_cost_table_names_the_cause(content, message):
    with pytest.raises(FreshError, match=f"^costs.csv: .*{message}"):
        read_cost_sheet("costs.csv", content.encode(), ("a", "b", "c"))
