"""The API gives the library's answers, and stores what the pages would."""

import base64
import json

import numpy as np
import pytest

from fresh.catalogue.cards import card
from fresh.cli.main import main
from fresh.costs.files import to_json
from fresh.costs.scenario import Scenario
from fresh.data.examples import example, synthetic
from fresh.photos.intake import read_photo
from fresh.store.checks import saved_checks
from fresh.store.photos import kept_photos
from fresh.store.products import Product, save_product
from fresh.store.settings import save_settings
from fresh.store.taps import count_taps
from fresh.subjects import MEAT


def send(client, path, title="Oranges", status=200, **fields):
    answer = client.post(path, files={"photo": ("a.jpg", synthetic(title).data)}, data=fields)
    assert answer.status_code == status, answer.text
    return answer.json()


@pytest.mark.parametrize(
    ("title", "fields"),
    [
        ("Oranges", {}),
        ("Mouldy orange", {"today": "2026-02-05"}),
        ("Fresh", {"food": "beef"}),
        ("Two pieces", {"model": "meat"}),
        ("Oranges", {"model": "produce"}),
    ],
)
def test_the_record_is_that_of_fresh_predict(device, tmp_path, monkeypatch, capsys, title, fields):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.jpg").write_bytes(synthetic(title).data)
    main(["predict", "a.jpg", "--format=jsonl", *(f"--{name}={value}" for name, value in fields.items())])
    assert send(device, "checks", title, **fields) == json.loads(capsys.readouterr().out)


def test_a_product_and_a_date_join_the_decision(device):
    save_product(Product("Navel oranges", "4012", price=3.5))
    told = {"product": "4012", "date": "2026-02-04", "date_kind": "use-by", "today": "2026-02-05"}
    record = send(device, "checks", **told)
    assert (record["product"], record["action"], record["decided_by"]) == ("Navel oranges", "discard", "date")
    assert send(device, "checks", product="navel oranges")["code"] == "4012"


@pytest.mark.parametrize(
    ("path", "fields", "words"),
    [
        ("checks", {"modle": "meat"}, "modle"),
        ("checks", {"model": "nothing"}, "nothing"),
        ("checks", {"product": "4012"}, "product list has no"),
        ("checks", {"date": "05/02/26"}, "date"),
        ("checks", {"date": "86400"}, "date"),
        ("checks", {"date_kind": "use-by"}, "send both"),
        ("confirmations", {"label": "rotten"}, "Choose from: fresh"),
        ("confirmations", {"label": "fresh", "piece": "70"}, "numbered 0 to"),
        ("shortlists", {"model": "meat"}, "grades food"),
    ],
)
def test_a_wrong_field_is_named(device, path, fields, words):
    assert words in send(device, path, status=422, **fields)["detail"]


@pytest.mark.parametrize(
    ("data", "words"),
    [(b"", "empty"), (b"text", "not a photo"), (synthetic("Fresh").data[:2000], "cut short")],
)
def test_an_unreadable_photo_is_told_why(device, data, words):
    answer = device.post("checks", files={"photo": ("a.jpg", data)})
    assert (answer.status_code, words in answer.json()["detail"]) == (422, True)


def test_nothing_is_stored_unless_asked_for(device):
    grader = card(send(device, "checks")["graded_by"])
    assert (saved_checks(grader), kept_photos()) == ([], [])
    send(device, "checks", save="true")
    assert (len(saved_checks(grader)), kept_photos()) == (1, [])


def test_a_correction_is_stored_and_only_makes_the_action_stricter(device):
    stricter = send(device, "confirmations", label="spoiled", keep="true")
    assert (stricter["record"]["action"], stricter["saved"], stricter["kept"]) == ("discard", True, True)
    assert [each.answer for each in saved_checks(card(stricter["record"]["graded_by"]))] == ["spoiled"]
    assert [each.label for each in kept_photos()] == ["spoiled"]
    assert send(device, "confirmations", "Mouldy orange", label="fresh")["record"]["action"] == "discard"


def test_an_explanation_adds_up_and_has_its_pictures(device):
    why = send(device, "explanations", label="spoiled")
    assert why["label"] == "spoiled"
    assert why["base"] + sum(why["shap"]) == pytest.approx(why["value"], abs=1e-3)
    assert np.max(why["segments"]) < len(why["lime"])
    assert read_photo(base64.b64decode(why["lime_picture"])).pixels.std() > 0
    assert "nothing to explain" in send(device, "explanations", "Empty tray", 422)["detail"]


def test_a_tile_has_the_stores_price_and_a_tap_teaches_with_consent(device):
    first = send(device, "shortlists")["tiles"][0]
    save_product(Product("Loose fruit", first["code"], price=2.5))
    save_settings(currency="€")
    assert send(device, "shortlists")["tiles"][0] == first | {"price": 2.5, "price_text": "€2.50"}
    assert send(device, "shortlists", "Empty tray")["tiles"] == []
    assert first["label"] in [tile["label"] for tile in device.get("tiles").json()]

    tap = {"model": "produce", "label": first["label"], "save": "false"}
    assert not send(device, "confirmations", **tap)["teaches"]
    save_settings(kiosk_teaches=True)
    assert (send(device, "confirmations", **tap)["teaches"], count_taps()) == (True, 1)


def test_a_scenario_file_sets_the_price(device, data):
    def answer(model):
        scenario = to_json(Scenario(full_price=12), MEAT)
        files = {"photo": example("Fresh").data, "scenario": ("ours.json", scenario)}
        return device.post("checks", files=files, data={"model": model}).json()

    assert answer("auto")["price"] == 12
    assert "is a scenario for meat" in answer("produce-freshness")["detail"]
