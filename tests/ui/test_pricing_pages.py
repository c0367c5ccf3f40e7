"""Results and Costs on the store's own hand checks, and on a stored model with classes of its own."""

import pytest
from streamlit.testing.v1 import AppTest

from fresh.access import Role
from fresh.paths import app_root
from tests.evaluation.builders import FIVE_GRADES, stored_model
from tests.evaluation.test_cost_command import cost
from tests.rounds.builders import item, logged

pytestmark = pytest.mark.usefixtures("visitor")


def opened(page, **query):
    app = AppTest.from_file(app_root() / f"pages/{page}.py", default_timeout=120)
    app.query_params.update(query)
    assert not app.run().exception
    return app


def figures(app):
    return [metric.value.replace("\\", "") for metric in app.metric]


@pytest.fixture
def checked_store():
    """Of 50 items. A spot check stands for 10 of those sold, or for 3 of those pulled."""
    logged(
        *(item("sell") for _ in range(36)),
        *(item("sell", spot_check=True, found=grade) for grade in ["fresh"] * 3 + ["spoiled"]),
        *(item("inspect", found=grade) for grade in ["fresh", "half-fresh"] * 2),
        *(item("discard") for _ in range(4)),
        *(item("discard", spot_check=True, found="spoiled") for _ in range(2)),
    )


def test_our_store_is_weighted_alike_on_both_pages_and_in_the_command(checked_store, capsys):
    likeliest, lowest = (451 / 50 * (10 * 99.9 + doubts) for doubts in (2 * 3.5, 2 * 9 + 2 * 4.5))
    results = opened("results", set="store")
    assert figures(results)[:2] == [f"${likeliest:,.2f}", "76.0%"]
    assert "4 hand checks and 6 spot checks stand for 50" in results.caption[0].value
    assert "leaves 8% to a person, and puts 62.5% of the spoiled" in results.markdown[-1].value.replace(
        "\\", ""
    )
    costs = opened("costs", set="store")
    assert figures(costs)[0] == f"${lowest:,.2f}" and costs.subheader[0].value.startswith("Too early")
    said = [each.value.replace("\\", "") for each in (results.markdown[0], *costs.markdown)]
    assert "Of about 16 spoiled items, it misses 10" in said[0]
    assert any("Of 3 spoiled photos, 1 would" in each and "10 of 16 spoiled items" in each for each in said)
    assert list(costs.table[0].value["Spoiled on sale"]) == ["10"]
    priced = cost(capsys, "--set", "store", "--rule", "most-likely")
    assert priced["confusion"] == [[32, 0, 0], [2, 0, 0], [10, 0, 6]]
    assert priced["mcc_per_451_interval"][0] < likeliest < priced["mcc_per_451_interval"][1]


@pytest.mark.parametrize("page", ["results", "costs"])
def test_a_visitor_is_told_that_our_store_needs_a_sign_in(checked_store, page, monkeypatch):
    monkeypatch.setattr("fresh.ui.access.role", lambda: Role.VISITOR)
    app = opened(page, set="store")
    assert "needs a sign" in app.toast[0].value
    assert all("Our store" not in choice.options for choice in app.button_group)


@pytest.mark.parametrize("page", ["results", "costs"])
def test_the_demo_stores_checks_are_marked_as_simulated(checked_store, page, monkeypatch):
    monkeypatch.setattr("fresh.ui.access.role", lambda: Role.DEMO)
    assert any("are simulated" in each.value for each in opened(page, set="store").caption)


def test_a_link_opens_a_stored_model_in_its_own_classes():
    stored_model("first", FIVE_GRADES, actual=[0, 1], predicted=[0, 1])
    stored_model("second", FIVE_GRADES, actual=[0, 1, 2, 3, 4], predicted=[1, 1, 0, 4, 2])
    expected = f"${451 / 5 * (3.5 + 499.75):,.2f}"
    assert figures(opened("results", model="second"))[:2] == [expected, "20.0%"]
    assert figures(opened("costs", classes="own", model="second", rule="most-likely"))[0] == expected


def test_results_says_so_when_the_model_of_a_link_is_not_on_offer():
    app = opened("results", model="gone").run()
    assert "“gone” is not available" in app.warning[0].value and app.selectbox[0].value == "meat"
    assert not app.selectbox[0].set_value("produce").run().warning
