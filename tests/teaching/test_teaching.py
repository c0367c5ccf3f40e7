import json

import numpy as np
import pytest
from scipy.special import logit

from fresh.catalogue.cards import card
from fresh.checking import check, check_files
from fresh.cli.main import main
from fresh.costs.scenario import Scenario
from fresh.data.examples import synthetic
from fresh.data.folders import LabelledPhoto, PhotoSet, labelled
from fresh.data.sets import local_photos
from fresh.errors import FreshError
from fresh.evaluation.model_predictions import model_predictions
from fresh.evaluation.outcome import LIVE, Outcome, Policy
from fresh.explain.engine import sharpen
from fresh.photos.containers import files_at
from fresh.photos.intake import open_photo, read_photo
from fresh.photos.pixels import resize, to_jpeg
from fresh.predictions import OWN_SET
from fresh.runtime.weights import load_weights
from fresh.store.photos import keep_photo, kept_set
from fresh.teaching.teach import teach
from tests.pictures import ON_SALE, drawn, first_test_photo, fruit_folder, write_classes


def chicken(data, split, grade, count):
    files = sorted((data / "chicken" / split / grade).iterdir())
    return files[:: len(files) // count][:count]


def photo_set(**files):
    return PhotoSet(
        [LabelledPhoto(str(file), label, file.read_bytes) for label in files for file in files[label]]
    )


def actions(files, model):
    return [record["action"] for record in check_files(files, model)]


def test_a_new_model_works_with_every_command(tmp_path, capsys):
    folder = fruit_folder(tmp_path / "fruit")
    (folder / "4011 Äpfel grün/broken.jpg").write_bytes(b"no picture")
    (folder / "4011 Äpfel grün/copy.jpg").write_bytes((folder / "4011 Äpfel grün/0.jpg").read_bytes())
    assert main(["train", str(folder), "--name", "Obst: 1"]) == 0
    said, errors = capsys.readouterr()
    assert "Skipped: 4011 Äpfel grün/broken.jpg is not a photo" in errors
    for words in ("duplicates", "Fewer than 10 photos"):
        assert words in said

    (tmp_path / "new.jpg").write_bytes(synthetic("Apples").data)
    assert main(["predict", str(tmp_path / "new.jpg"), "--model", "Obst: 1", "--format", "jsonl"]) == 0
    record = json.loads(capsys.readouterr().out)
    assert (record["status"], record["label"], record["action"]) == ("ok", "4011 Äpfel grün", None)
    assert main(["predict", str(tmp_path / "new.jpg"), "--model", "Obst: 1", "--format", "csv"]) == 0
    assert ",'=orange" in capsys.readouterr().out
    assert main(["explain", str(tmp_path / "new.jpg"), "--model", "Obst: 1", "--out", str(tmp_path)]) == 0
    value = np.load(tmp_path / "new/explanation.npz")["value"]
    assert value == pytest.approx(logit(record["probabilities"][record["label"]]), abs=1e-3)

    assert main(["train", str(folder), "--name", "Obst: 1"]) == 1
    assert "already exists" in capsys.readouterr().err
    assert main(["store", "--delete-model", "Obst: 1"]) == 0
    with pytest.raises(FreshError, match="no model named"):
        card("Obst: 1")


def test_teaching_again_keeps_the_earlier_photos(tmp_path):
    teach(labelled(files_at(fruit_folder(tmp_path / "first"))), "fruit")
    more = write_classes(tmp_path / "second", {"chop": drawn("Fresh", 4)})
    report = teach(labelled(files_at(more)), "fruit", "fruit", overwrite=True)
    assert (sorted(report.counts.values()), report.before) == ([4, 5, 5], 0)
    answers = [
        check(read_photo(synthetic(title).data), "fruit").record()["label"] for title in ("Apples", "Fresh")
    ]
    assert answers == ["4011 Äpfel grün", "chop"]


def test_test_folders_are_scored_and_never_learned(tmp_path):
    write_classes(tmp_path / "train", {"a": drawn("Apples", 3), "o": drawn("Oranges", 3)})
    write_classes(tmp_path / "test", {"o": drawn("Apples", 4, seed=1)})
    report = teach(labelled(files_at(tmp_path)), "fruit")
    assert (report.counts, report.after, report.basis) == ({"a": 3, "o": 3}, 0, "your test folders")


def test_a_burst_cannot_validate_itself(tmp_path):
    bursts = {
        title: [to_jpeg(read_photo(synthetic(title).data).pixels, q) for q in (70, 80, 90)]
        for title in ("Apples", "Fresh")
    }
    report = teach(labelled(files_at(write_classes(tmp_path, bursts))), "burst")
    assert report.after == 0
    assert any("Too alike to validate" in warning for warning in report.warnings)


def test_teaching_only_fresh_chicken_sells_no_chicken(data):
    taught = chicken(data, "training", "fresh", 20)
    report = teach(photo_set(fresh=taught), "counter", "meat")
    assert any("spoiled examples" in warning for warning in report.warnings)
    assert check(open_photo(taught[0]), "counter").record()["status"] == "ok"
    assert not set(ON_SALE) & set(actions(taught[:5] + chicken(data, "validation", "spoiled", 25), "counter"))
    assert actions([first_test_photo("fresh"), first_test_photo("spoiled")], "counter") == ["sell", "discard"]


def test_spoiled_pork_does_not_vouch_for_chicken(data):
    pork = [entry.path for entry in local_photos("meat", "train") if entry.label == "spoiled"][::25]
    teach(photo_set(fresh=chicken(data, "training", "fresh", 20), spoiled=pork), "counter", "meat")
    assert not set(ON_SALE) & set(actions(chicken(data, "validation", "spoiled", 25), "counter"))


def test_mapped_classes_give_actions_and_costs_once_spoiled_ones_are_caught(data, capsys):
    good, bad = (chicken(data, "training", grade, 80) for grade in ("fresh", "spoiled"))
    teach(photo_set(gut=good, schlecht=bad), "hen", grades={"gut": "fresh", "schlecht": "Spoiled"})
    assert "sell" in actions(good[::4], "hen")
    assert actions(bad[:5], "hen") == ["discard"] * 5
    dark = read_photo(to_jpeg(open_photo(good[0]).pixels // 3))
    assert check(dark, "hen").record()["action"] not in ON_SALE
    assert main(["cost", "--model", "hen", "--format", "json"]) == 0
    assert np.sum(json.loads(capsys.readouterr().out)["confusion"], axis=1).tolist() == [80, 0, 80]


def test_a_model_with_no_spoiled_class_never_sells(tmp_path):
    folder = write_classes(tmp_path, {"fresh": drawn("Fresh", 5), "half-fresh": drawn("Half-fresh", 5)})
    teach(labelled(files_at(folder)), "kind")
    assert set(actions(sorted(folder.rglob("*.jpg")), "kind")) <= {"inspect", "discard"}


def test_the_scale_learns_a_new_product_and_keeps_the_old(data, tmp_path):
    shop = [entry.path for entry in local_photos("produce", "val")[::30]]
    teach(labelled(files_at(write_classes(tmp_path, {"chop": drawn("Fresh", 6)}))), "ours", "produce")
    result = check(read_photo(synthetic("Fresh").data), "ours")
    assert (result.record()["status"], result.worst.shortlist[0]) == ("ok", "chop")
    assert next(sharpen(result.worst.piece.game)).value == pytest.approx(
        result.worst.piece.log_odds, abs=1e-3
    )
    before, after = (
        [record["label"] for record in check_files(shop, model)] for model in ("produce", "ours")
    )
    assert before == after


def pork(grade, count):
    files = [entry.path for entry in local_photos("meat", "train") if entry.label == grade]
    return files[:: len(files) // count][:count]


def test_a_stricter_grade_is_kept_when_the_chance_of_spoiled_falls(data):
    files = pork("fresh", 12)
    before = list(check_files(files, "meat"))
    teach(photo_set(**{"half-fresh": files}), "strict", "meat")
    after = list(check_files(files, "strict"))
    assert [each["action"] for each in before].count("sell") > 8
    assert "sell" not in [each["action"] for each in after]
    for then, now in zip(before, after, strict=True):
        assert now["probabilities"]["spoiled"] >= then["probabilities"]["spoiled"] * 0.999
    verdict = check(open_photo(files[0]), "strict").worst
    assert next(sharpen(verdict.piece.game)).value == pytest.approx(verdict.piece.log_odds, abs=1e-3)


def test_the_report_says_what_will_go_on_sale(data):
    report = teach(
        photo_set(**{grade: pork(grade, 6) for grade in ("fresh", "half-fresh")}), "counter", "meat"
    )
    assert "sell" in actions(pork("fresh", 6), "counter")
    assert any("can go on sale as before" in warning for warning in report.warnings)
    assert not any("Nothing" in warning for warning in report.warnings)


def test_costs_prices_the_holds_that_the_store_is_told(tmp_path):
    folder = write_classes(tmp_path, {"fresh": drawn("Fresh", 8), "half-fresh": drawn("Apples", 8)})
    taught = teach(labelled(files_at(folder)), "kind").card
    priced = Outcome(model_predictions(taught, OWN_SET), Scenario(incident_cost=0), LIVE)
    assert priced.checked_share == 1
    assert Outcome(priced.predictions, priced.scenario, Policy(checks=True)).checked_share < 1


def test_a_confirmation_teaches_the_piece_that_it_was_about(data, tmp_path):
    fresh, spoiled = (
        open_photo(first_test_photo(grade)).pixels[60:-60, 60:-60] for grade in ("fresh", "spoiled")
    )
    board = np.full((520, 900, 3), (60, 100, 160), np.uint8)
    board[60:460, 40:440], board[140:380, 600:840] = resize(fresh, 400, 400), resize(spoiled, 240, 240)
    photo = read_photo(to_jpeg(board))
    large, small = (verdict.piece for verdict in check(photo, "meat").verdicts)
    keep_photo(photo, "meat", "spoiled", small.box)
    keep_photo(photo, "meat", "fresh", large.box)
    unnamed = LabelledPhoto("both.jpg", "spoiled", lambda: to_jpeg(board, 80))
    report = teach(PhotoSet([*kept_set(card("meat")), unnamed]), "ours", "meat")
    assert report.counts == {"fresh": 1, "spoiled": 1}
    assert "pieces that look different" in report.skipped[0]
    assert [verdict.label for verdict in check(photo, "ours").verdicts] == ["fresh", "spoiled"]
    learned = load_weights(report.card.weights_path, "examples")
    assert learned["log_odds"].argmax(axis=1).tolist() == learned["labels"].tolist()
