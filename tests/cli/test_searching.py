import json
from pathlib import Path

import pytest

from fresh.cli.main import main
from fresh.data.examples import synthetic
from tests.pictures import packed

SKIPPED = ["Skipped: shelf/_classes.csv is not a photo.", "Skipped: shelf/notes.txt is not a photo."]


@pytest.fixture(autouse=True)
def shelf(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("shelf").mkdir()
    Path("shelf/IMG_0042").write_bytes(synthetic("Fresh").data)
    Path("shelf/_classes.csv").write_text("filename,fresh\n")
    Path("shelf/notes.txt").write_text("Counted on Monday")


def skipped(errors):
    return [line for line in errors.splitlines() if line.startswith("Skipped")]


def test_predict_reports_strays_apart_from_the_records(capsys):
    Path("more.zip").write_bytes(packed({"shelf 2.JPE": synthetic("Spoiled").data}).getvalue())
    assert main(["predict", "shelf", "more.zip", "--model", "meat", "--format", "jsonl"]) == 0
    out, errors = capsys.readouterr()
    assert [json.loads(line)["file"] for line in out.splitlines()] == [
        "shelf/IMG_0042",
        "more.zip/shelf 2.JPE",
    ]
    assert skipped(errors) == SKIPPED


def test_a_damaged_zip_that_is_named_is_an_error_that_stops_nothing(capsys):
    Path("cut.zip").write_bytes(b"PK\x03\x04")
    assert main(["predict", "cut.zip", "shelf", "--model", "meat", "--format", "jsonl"]) == 1
    cut, photo = map(json.loads, capsys.readouterr().out.splitlines())
    assert "not a readable ZIP" in cut["message"]
    assert photo["status"] != "error"


def test_explain_reports_strays(capsys):
    assert main(["explain", "shelf", "--model", "meat", "--label", "fresh", "--out", "out"]) == 0
    assert Path("out/IMG_0042/explanation.npz").exists()
    assert skipped(capsys.readouterr().err) == SKIPPED


def test_train_reports_strays_even_when_it_cannot_teach(capsys):
    assert main(["train", "shelf", "--name", "ours"]) == 1
    assert skipped(capsys.readouterr().err) == [
        "Skipped: IMG_0042 has no single class in _classes.csv.",
        "Skipped: notes.txt is not a photo.",
    ]
