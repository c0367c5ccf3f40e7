import csv
import io
import json
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image
from scipy.special import logit

from fresh.cli.main import main
from fresh.data.examples import synthetic
from tests.pictures import first_test_photo


@pytest.fixture
def shelf(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {"a/chop.JPG": "Spoiled", "b/chop.jpg": "Fresh", "=oranges;  1.jpg": "Not meat"}
    for name, title in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(synthetic(title).data)
    (tmp_path / "a/broken.png").write_bytes(b"not a picture")
    return tmp_path


def jsonl(capsys):
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_a_bad_file_sets_the_exit_status_and_stops_nothing(shelf, capsys):
    assert main(["predict", ".", "gone.jpg", "--format", "jsonl"]) == 1
    oranges, broken, spoiled, _, gone = records = jsonl(capsys)
    for record in records:
        assert record.keys() >= {"file", "model", "status", "label", "probabilities", "action", "message"}
    assert (oranges["status"], broken["status"], gone["status"]) == ("refused", "error", "error")
    assert "broken.png is not a photo" in broken["message"]
    assert spoiled["label"] == "spoiled"


def test_a_refusal_is_no_error_and_a_name_is_no_formula(shelf, capsys):
    assert main(["predict", "=oranges;  1.jpg", "b", "--format", "csv"]) == 0
    oranges, chop = csv.DictReader(io.StringIO(capsys.readouterr().out))
    assert (oranges["file"][:2], oranges["action"], oranges["fresh"]) == ("'=", "", "")
    assert sum(float(chop[grade]) for grade in ("fresh", "half-fresh", "spoiled")) == pytest.approx(1)
    assert main(["predict", "b"]) == 0
    assert chop["action"] in capsys.readouterr().out.splitlines()[1]


def test_the_scenario_sets_the_price(data, tmp_path, capsys):
    (tmp_path / "dear.json").write_text('{"full_price": 12}')
    main(
        [
            "predict",
            str(first_test_photo("fresh")),
            "--scenario",
            str(tmp_path / "dear.json"),
            "--format",
            "jsonl",
        ]
    )
    assert [(record["action"], record["price"]) for record in jsonl(capsys)] == [("sell", 12)]


def test_explain_writes_a_folder_a_photo(shelf, capsys):
    main(["predict", "a/chop.JPG", "--format", "jsonl"])
    (record,) = jsonl(capsys)
    assert (
        main(["explain", "a/broken.png", "a/chop.JPG", "b/chop.jpg", "--label", "fresh", "--out", "out"]) == 1
    )
    assert sorted(folder.name for folder in (shelf / "out").iterdir()) == ["chop", "chop-2"]
    saved = np.load(shelf / "out/chop/explanation.npz")
    assert saved["label"] == "fresh"
    assert saved["value"] == pytest.approx(logit(record["probabilities"]["fresh"]), abs=1e-4)
    assert saved["shap"].sum() == pytest.approx(saved["value"] - saved["base"])
    assert len(saved["lime"]) == len(saved["shap"]) == saved["segments"].max() + 1
    lime, shap = (np.asarray(Image.open(shelf / "out/chop" / name)) for name in ("lime.png", "shap.png"))
    assert lime.shape == shap.shape
    assert not np.array_equal(lime, shap)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("predict a --model beef", "no model named 'beef'"),
        ("explain a --label rotten --out out", "no class 'rotten'"),
        ("data get fish", "no photo set named 'fish'"),
        ("train --recipe meat-resnet18-fe", "fresh data get meat"),
        ("evaluate", "fresh data get meat"),
    ],
)
def test_a_mistake_gets_a_message(shelf, monkeypatch, capsys, command, cause):
    monkeypatch.setenv("FRESH_DATA", str(shelf))
    assert main(command.split()) == 1
    assert cause in capsys.readouterr().err


def test_models_lists_the_default_first():
    output = subprocess.check_output([sys.executable, "-m", "fresh", "models", "--format", "json"])
    default, *_ = json.loads(output)
    assert (default["name"], default["classes"]) == ("meat", ["fresh", "half-fresh", "spoiled"])
