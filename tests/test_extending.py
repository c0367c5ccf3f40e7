"""A new subject, finder and family need their own code, a card, and a line in each registry."""

import json
import shutil
from functools import partial

import numpy as np
import pytest
from streamlit.testing.v1 import AppTest

from fresh.cards import Card, Recipe, save_card
from fresh.catalogue.loading import FAMILIES, FINDERS
from fresh.cli.main import main
from fresh.data.examples import synthetic
from fresh.finders.base import Detection, Detections
from fresh.grades import GRADES
from fresh.models.base import Model, Piece
from fresh.models.logits import softmax_log_odds
from fresh.models.whole import painting_game
from fresh.paths import app_root, cards_dir
from fresh.photos.pieces import map_shape
from fresh.photos.pixels import EVERYTHING, resize, to_png
from fresh.subjects import MEAT, SUBJECTS, Subject

BREAD = Subject(
    name="bread",
    title="Bread",
    not_found="There is no loaf in the dark.",
    finder="loaves",
    default_model="crust",
    photo_set="",
    evaluation_sets=(),
    grades=GRADES,
    max_spoiled_on_sale=0.3,  # Looser than meat's, so that the answer shows whose guard it had.
    assumptions={"full_price": 3, "discount_price": 1, "incident_cost": 0},
)


class LoafFinder:
    def __init__(self, weights, runtime, held_out_fold):
        pass

    def find(self, photo):
        frame = np.ones(map_shape(photo.pixels), bool)
        return Detections([Detection(frame, np.ones(1))], bool(photo.pixels.any()), frame, np.ones(1))


class CrustModel(Model):
    def classify(self, photo, found):
        def log_odds(views):
            return softmax_log_odds(np.outer(views.mean(axis=(1, 2, 3)) / 2550 + 1, [2.5, 0, 0]))

        view = resize(photo.pixels, 64, 64)
        game = partial(painting_game, view, log_odds, found.food_mask.shape, EVERYTHING)
        return [Piece(found.food_mask, log_odds(view[None])[0], *self.status(found, ""), game)]


@pytest.fixture(autouse=True)
def bread(tmp_path, monkeypatch):
    monkeypatch.setitem(SUBJECTS, "bread", BREAD)
    monkeypatch.setitem(FINDERS, "loaves", f"{__name__}:LoafFinder")
    monkeypatch.setitem(FAMILIES, "crusts", f"{__name__}:CrustModel")
    folder = shutil.copytree(cards_dir(), tmp_path / "cards")
    monkeypatch.setattr("fresh.cards.cards_dir", lambda: folder)
    save_card(Card("crust", "Crust", "A toy.", "crusts", list(GRADES), "", "", Recipe(), "", [], "bread"))
    (tmp_path / "loaf.jpg").write_bytes(synthetic("Fresh").data)
    (tmp_path / "dark.png").write_bytes(to_png(np.zeros((64, 64, 3), np.uint8)))
    monkeypatch.chdir(tmp_path)


def test_it_is_graded_by_its_own_words_guard_and_prices(capsys):
    assert main(["predict", "loaf.jpg", "dark.png", "--model", "crust", "--format", "jsonl"]) == 0
    loaf, dark = map(json.loads, capsys.readouterr().out.splitlines())
    assert (loaf["action"], loaf["price"]) == ("sell", 3)
    assert loaf["probabilities"]["spoiled"] > MEAT.max_spoiled_on_sale
    assert (dark["status"], dark["action"]) == ("refused", None)


def test_it_is_explained(tmp_path):
    assert main(["explain", "loaf.jpg", "--model", "crust", "--out", "out"]) == 0
    saved = np.load(tmp_path / "out/loaf/explanation.npz")
    assert saved["shap"].sum() == pytest.approx(saved["value"] - saved["base"])


def test_it_is_on_offer_in_the_app(monkeypatch):
    monkeypatch.setattr("streamlit.page_link", lambda *_, **__: None)  # A page alone has no navigation.
    app = AppTest.from_file(app_root() / "pages/check.py", default_timeout=120).run()
    app.selectbox("model_choice").set_value("crust").run()
    assert not app.exception
    assert any("Sell at" in text.value for text in [*app.header, *app.markdown])
