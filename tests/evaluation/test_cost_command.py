import json
import subprocess
import sys

import pytest

from fresh.cli.main import main
from fresh.costs.files import View, to_json
from fresh.costs.scenario import Scenario
from fresh.grades import GRADES
from fresh.paths import app_root
from fresh.subjects import MEAT
from tests.evaluation.by_hand import STUDY_TABLE, lowest_cost_total, stored_rows

STUDY_MATRIX = [[170, 8, 0], [13, 146, 0], [0, 10, 104]]


@pytest.fixture
def labels(tmp_path):
    lines = [
        f"{actual},{predicted}\n" * count
        for actual, row in zip(GRADES, STUDY_MATRIX, strict=True)
        for predicted, count in zip(GRADES, row, strict=True)
    ]
    (tmp_path / "study.csv").write_text("actual,predicted\n" + "".join(lines))
    return str(tmp_path / "study.csv")


def cost(capsys, *arguments):
    assert main(["cost", *arguments, "--format", "json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_the_studys_labels_give_its_figures(capsys, labels):
    result = cost(capsys, "--predictions", labels)
    assert (result["classes"], result["cost_table"]) == (list(GRADES), STUDY_TABLE)
    assert (result["confusion"], result["mcc"], result["rule"]) == (STUDY_MATRIX, 5075, "most-likely")
    assert [result[key] for key in ("accuracy", "precision", "recall")] == pytest.approx(
        [0.9313, 0.9397, 0.9285], abs=5e-5
    )


def test_a_saved_scenario_applies(capsys, labels, tmp_path):
    (tmp_path / "text.json").write_text(to_json(Scenario(incident_cost=100_000), MEAT))
    assert main(["cost", "--predictions", labels, "--scenario", str(tmp_path / "text.json")]) == 0
    assert "Cost of mistakes (MCC) $50,075.00" in capsys.readouterr().out


def test_lowest_cost_needs_probabilities(capsys, labels):
    assert main(["cost", "--predictions", labels, "--rule", "lowest-cost"]) == 1
    assert "--rule most-likely" in capsys.readouterr().err


@pytest.mark.parametrize(("arguments", "set_name"), [([], "paper"), (["--set", "grouped"], "grouped")])
def test_stored_predictions_cost_what_they_do_by_hand(capsys, arguments, set_name):
    result, rows = cost(capsys, *arguments), stored_rows("meat", set_name)
    assert result["mcc"] == pytest.approx(lowest_cost_total(rows, STUDY_TABLE))
    assert sum(map(sum, result["confusion"])) == len(rows)
    assert result["accuracy"] == pytest.approx(
        sum(chances[actual] == max(chances) for actual, chances in rows) / len(rows)
    )


def test_the_command_and_both_pages_load_no_model_library():
    script = (
        "import sys; from fresh.cli.main import main; from streamlit.testing.v1 import AppTest\n"
        "assert main(['cost']) == 0\n"
        "for page in sys.argv[1:]: assert not AppTest.from_file(page, default_timeout=90).run().exception\n"
        "print(sorted({'torch', 'onnxruntime', 'shap', 'lime', 'sklearn'} & set(sys.modules)))"
    )
    pages = [app_root() / "pages" / name for name in ("costs.py", "results.py")]
    done = subprocess.run([sys.executable, "-c", script, *pages], capture_output=True, text=True, check=True)
    assert done.stdout.splitlines()[-1] == "[]"


def test_a_scenario_file_brings_its_set_rule_and_hand_checks_and_options_outrank_it(capsys, tmp_path):
    (tmp_path / "saved.json").write_text(
        to_json(Scenario(), MEAT, View("shifted", "most-likely", True, False))
    )
    saved = ["--scenario", str(tmp_path / "saved.json")]
    assert cost(capsys, *saved) == cost(capsys, "--set", "shifted", "--rule", "most-likely", "--hand-checks")
    assert cost(capsys, *saved, "--set", "paper", "--rule", "lowest-cost", "--no-hand-checks") == cost(capsys)
