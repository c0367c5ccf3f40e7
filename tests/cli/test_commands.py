import csv
import io
import json
import os
import re
import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image
from scipy.special import logit

from fresh.cards import shipped_cards
from fresh.catalogue.cards import card
from fresh.catalogue.readiness import is_prepared
from fresh.cli.main import main
from fresh.data.examples import synthetic
from fresh.paths import app_root
from tests.pictures import first_test_photo
from tests.servers import file_server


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
    assert main(["predict", ".", "gone.jpg", "--model", "meat", "--format", "jsonl"]) == 1
    oranges, broken, spoiled, _, gone = records = jsonl(capsys)
    for record in records:
        assert record.keys() >= {"file", "model", "status", "label", "probabilities", "action", "message"}
    assert (oranges["status"], broken["status"], gone["status"]) == ("refused", "error", "error")
    assert "broken.png is not a photo" in broken["message"]
    assert spoiled["label"] == "spoiled"


def test_a_refusal_is_no_error_and_a_name_is_no_formula(shelf, capsys):
    assert main(["predict", "=oranges;  1.jpg", "b", "--model", "meat", "--format", "csv"]) == 0
    oranges, chop = csv.DictReader(io.StringIO(capsys.readouterr().out))
    assert (oranges["file"][:2], oranges["action"], oranges["fresh"]) == ("'=", "", "")
    assert sum(float(chop[grade]) for grade in ("fresh", "half-fresh", "spoiled")) == pytest.approx(1)
    assert main(["predict", "b", "--model", "meat"]) == 0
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
    main(["predict", "a/chop.JPG", "--model", "meat", "--format", "jsonl"])
    (record,) = jsonl(capsys)
    assert (
        main(
            [
                "explain",
                "a/broken.png",
                "a/chop.JPG",
                "b/chop.jpg",
                "--model",
                "meat",
                "--label",
                "fresh",
                "--out",
                "out",
            ]
        )
        == 1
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
        ("train a", "Give FOLDER and --name"),
        ("train a --name meat", "comes with Fresh"),
        ("train a --name ../up", "cannot hold a slash"),
        ("train gone --name ours", "no folder or ZIP"),
        ("train b/chop.jpg --name ours", "not a readable ZIP"),
        ("train . --name ours --from meat", "Say which grade 'a' is"),
        ("train . --name ours --grade a=rotten", "'rotten' is not a grade"),
        ("train . --name ours --from meat-resnet18-fe", "cannot be taught"),
        ("store --delete-photo 7", "no kept photo 7"),
        ("cost --model auto", "no stored predictions"),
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
    assert (default["name"], default["classes"]) == ("auto", ["fresh", "half-fresh", "spoiled"])


def test_lan_prints_an_address_and_a_code_for_phones(monkeypatch, capsys):
    ips = [SimpleNamespace(ip=ip, is_IPv4=True) for ip in ("127.0.0.1", "172.17.0.1", "192.168.1.20")]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: [SimpleNamespace(ips=ips)])
    monkeypatch.setattr("runpy.run_module", lambda *_, **__: None)
    monkeypatch.setattr(sys, "argv", [])
    assert main(["app", "--lan", "--port", "8600"]) == 0
    invitation, *code = capsys.readouterr().out.splitlines()
    assert invitation.endswith("http://192.168.1.20:8600 or http://172.17.0.1:8600")
    assert len(code) > 10
    assert "--server.address 0.0.0.0 --server.port 8600" in " ".join(sys.argv)


def test_a_run_is_logged_to_wandb_offline(tmp_path):
    code = """
from fresh.catalogue.cards import card
from fresh.training.tracking import log_run
log_run(card("meat"))
"""
    folders = {f"WANDB_{name}DIR": str(tmp_path) for name in ("", "CACHE_", "CONFIG_", "DATA_")}
    offline = {"WANDB_MODE": "offline", "WANDB_ERROR_REPORTING": "false"}
    subprocess.run([sys.executable, "-c", code], env=os.environ | folders | offline, check=True)
    (record,) = tmp_path.glob("wandb/offline-run-*/*.wandb")
    for logged in (b"mcc_per_451", b"epochs", str(card("meat").run["curves"]["loss"][-1]).encode()):
        assert logged in record.read_bytes()


def test_the_library_example_in_the_docs_runs(shelf, capsys):
    (example,) = re.findall(r"```python\n(.*?)```", (app_root() / "docs/library.md").read_text("utf-8"), re.S)
    (shelf / "chop.jpg").write_bytes(synthetic("Spoiled").data)
    exec(example, {})
    assert capsys.readouterr().out.startswith("spoiled ")


def test_after_prefetch_every_model_runs_with_no_network(data, shelf):
    assert main(["prefetch"]) == 0
    assert all(map(is_prepared, shipped_cards()))
    code = """
from fresh.checking import check_files
from fresh.cards import shipped_cards
print(*(next(check_files(["b/chop.jpg"], card.name))["status"] for card in shipped_cards()))
"""
    with file_server({}) as (nowhere, asked):
        offline = os.environ | {"HF_ENDPOINT": nowhere, "FRESH_DATA_MIRROR": nowhere}
        statuses = subprocess.check_output([sys.executable, "-P", "-c", code], env=offline, text=True).split()
    assert (len(statuses), "error" in statuses, asked) == (len(shipped_cards()), False, [])
