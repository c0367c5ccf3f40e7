"""A second graded subject, with one model on one set, is priced by its own scenario."""

import json
import shutil
from dataclasses import replace

import pytest
from streamlit.testing.v1 import AppTest

from fresh.cards import save_card, shipped_card
from fresh.cli.main import main
from fresh.costs.files import read_scenario_file, to_json
from fresh.costs.scenario import Scenario, default_scenario
from fresh.evaluation.comparison import Comparison
from fresh.evaluation.model_predictions import shipped_predictions
from fresh.evaluation.outcome import Policy
from fresh.paths import app_root, assets_dir, cards_dir
from fresh.predictions import EVALUATION_SETS
from fresh.reports.cost_report import html_report
from fresh.subjects import MEAT, SUBJECTS
from fresh.ui.upload.inbox import File, Inboxes
from tests.evaluation.by_hand import lowest_cost_total, stored_rows

BREAD = replace(
    MEAT,
    name="bread",
    title="Bread",
    default_model="crust",
    evaluation_sets=("loaves",),
    assumptions={"full_price": 3, "discount_price": 1, "incident_cost": 100},
)
BREAD_TABLE = [[0, 1.7, 2.7], [0.6, 0, 0.9], [0.97, 4.95, 0]]


@pytest.fixture(autouse=True)
def bread(tmp_path, monkeypatch):
    monkeypatch.setitem(SUBJECTS, "bread", BREAD)
    monkeypatch.setitem(EVALUATION_SETS, "loaves", "Some loaves.")
    cards = shutil.copytree(cards_dir(), tmp_path / "cards")
    stored = shutil.copytree(assets_dir() / "predictions", tmp_path / "predictions")
    (stored / "crust").mkdir()
    shutil.copy(stored / "meat/shifted.csv", stored / "crust/loaves.csv")
    monkeypatch.setattr("fresh.cards.cards_dir", lambda: cards)
    monkeypatch.setattr("fresh.predictions.assets_dir", lambda: tmp_path)
    save_card(replace(shipped_card("meat"), name="crust", title="Crust", summary="A toy.", subject="bread"))
    monkeypatch.chdir(tmp_path)


def opened(page, **query):
    app = AppTest.from_file(app_root() / f"pages/{page}.py", default_timeout=120)
    app.query_params.update(query)
    return app.run()


def labelled(widgets, label):
    return next(each for each in widgets if each.label.startswith(label))


def bread_mcc(table=BREAD_TABLE):
    return f"{lowest_cost_total(stored_rows('crust', 'loaves'), table):,.2f}"


def mcc(app):
    assert not app.exception
    return labelled(app.metric, "Cost of mistakes").value.replace("\\", "")


def cost(capsys, *arguments):
    assert main(["cost", *arguments, "--format", "json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_the_command_takes_the_subjects_defaults_under_a_file_that_names_none(capsys, tmp_path):
    assert cost(capsys, "--model", "crust")["cost_table"] == BREAD_TABLE
    (tmp_path / "any.json").write_text('{"format": 1, "check_cost": 7}')
    for model, price in (("crust", 3), ("meat", 10)):
        scenario = cost(capsys, "--model", model, "--scenario", "any.json")["scenario"]
        assert (scenario["full_price"], scenario["check_cost"]) == (price, 7)


def test_a_saved_file_applies_to_its_own_subject_only(capsys, tmp_path):
    saved = to_json(Scenario(full_price=4), BREAD)
    (tmp_path / "bread.json").write_text(saved)
    for command in (["cost"], ["predict", "loaf.jpg"]):
        assert main([*command, "--model", "meat", "--scenario", "bread.json"]) == 1
        assert "bread.json is a scenario for bread" in capsys.readouterr().err
    assert cost(capsys, "--model", "crust", "--scenario", "bread.json")["scenario"]["full_price"] == 4
    scenarios = read_scenario_file("bread.json", saved.encode()).scenarios()
    assert (scenarios(BREAD).full_price, scenarios(MEAT)) == (4, Scenario())


def test_each_food_keeps_its_edits_and_they_share_the_currency():
    app = opened("costs", full_price="12", currency="€")
    meat = mcc(app)
    labelled(app.button_group, "Food").set_value("bread").run()
    assert mcc(app) == f"€{bread_mcc()}"
    labelled(app.text_input, "Incident cost").set_value("200").run()
    assert mcc(app) == f"€{bread_mcc([*BREAD_TABLE[:2], [1.97, 9.95, 0]])}"
    assert app.query_params.keys() == {"food", "currency", "incident_cost"}
    labelled(app.button_group, "Food").set_value("meat").run()
    assert (mcc(app), app.query_params.keys()) == (meat, {"currency", "full_price"})


def test_a_file_for_another_food_turns_the_page_to_it():
    app = opened("costs")
    app.session_state["costs_tab"] = "Scenarios"
    file = File("bread.json", b'{"food": "bread", "currency": "kr"}')
    app.run().session_state["costs_tab"] = "Scenarios"
    app.session_state["visit"].of(Inboxes)["scenario_file"].put([file])
    app.run()
    assert mcc(app) == f"kr {bread_mcc()}"


def test_pages_that_grade_get_each_subjects_edits():
    app = AppTest.from_string(
        "import streamlit as st; from fresh.subjects import SUBJECTS\n"
        "from fresh.ui.scenario import current_scenarios\n"
        "for name in 'meat', 'bread':\n"
        "    scenario = current_scenarios()(SUBJECTS[name]); st.text(scenario.money(scenario.full_price))",
        default_timeout=120,
    )
    app.query_params.update(food="bread", full_price="4", currency="€")
    assert [text.value for text in app.run().text] == ["€10.00", "€4.00"]


def test_a_link_for_an_unknown_food_prices_nothing_with_its_numbers():
    app = opened("costs", food="cheese", full_price="4")
    assert "cheese" in app.warning[0].value
    assert labelled(app.text_input, "Full price").value == "10"


@pytest.mark.parametrize("tab", ["Ranking", "Losses", "Rules", "What if", "Break-even"])
def test_the_page_speaks_of_neither_meat_nor_the_study(tab):
    app = opened("costs", food="bread")
    app.session_state["costs_tab"] = tab
    assert mcc(app.run()) == f"${bread_mcc()}"
    parts = [*app.markdown, *app.caption, *app.subheader, *app.metric, *app.button, *app.text_input]
    words = " ".join([*(str(part.proto) for part in parts), *(table.value.to_csv() for table in app.table)])
    assert "are assumptions" in words
    assert "meat" not in words.lower() and "study" not in words.lower()


def test_the_report_marks_the_defaults_as_assumptions():
    comparison = Comparison("loaves", shipped_predictions("loaves"), default_scenario(BREAD), Policy())
    body = html_report(comparison, [], []).rpartition("</head>")[2].lower()
    assert "the defaults for bread are assumptions" in body
    assert "meat" not in body and "study" not in body


def test_results_prices_a_model_by_its_subject():
    app = opened("results", incident_cost="99999")
    labelled(app.selectbox, "Model").set_value("crust").run()
    labelled(app.button_group, "Decision rule").set_value("lowest-cost").run()
    assert mcc(app) == f"${bread_mcc()}"


def test_a_model_without_predictions_is_not_on_offer(monkeypatch, capsys):
    monkeypatch.setitem(SUBJECTS, "bread", replace(BREAD, evaluation_sets=()))
    app = opened("results", model="crust")
    picker = labelled(app.selectbox, "Model")
    assert (picker.value, "Crust" in picker.options) == ("meat", False)
    assert "“crust” is not available" in app.warning[0].value
    assert main(["cost", "--model", "crust"]) == 1
    assert "no stored predictions" in capsys.readouterr().err
