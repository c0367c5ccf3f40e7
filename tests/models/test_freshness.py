import numpy as np

from fresh.cards import shipped_card
from fresh.checking import check, check_files
from fresh.costs.live import live_choices
from fresh.costs.scenario import default_scenario
from fresh.costs.table import DISCARD, DISCOUNT, INSPECT
from fresh.data.download import fetch
from fresh.data.examples import synthetic
from fresh.data.sets import photos_of
from fresh.explain.engine import explain
from fresh.grades import FRESH, SPOILED
from fresh.photos.intake import read_photo
from fresh.predictions import load_predictions
from fresh.subjects import PRODUCE_FRESHNESS
from tests.pictures import ON_SALE
from tests.servers import file_server

MODEL = PRODUCE_FRESHNESS.default_model


def test_on_sources_that_it_never_saw_it_is_firm_and_rarely_wrong():
    stored, scenario = load_predictions(shipped_card(MODEL), "sources"), default_scenario(PRODUCE_FRESHNESS)
    actions = live_choices(stored.probabilities, stored.statuses, scenario, PRODUCE_FRESHNESS)
    assert np.mean(actions != INSPECT) >= 0.85
    # Many carrots that their source calls rotten look sound. The card and the docs count those too.
    plainly_spoiled = (stored.actual == SPOILED) & ~np.char.startswith(stored.files, "carrots/")
    assert not np.any(actions[plainly_spoiled] <= DISCOUNT)
    assert np.mean(actions[stored.actual == FRESH] == DISCARD) <= 0.02


def test_a_source_is_one_fold():
    pairs = {(entry.split, entry.fold) for entry in photos_of("spoilage")}
    assert len(pairs) == len(dict(pairs)) == len({fold for _, fold in pairs})


def test_soil_crates_and_bags_are_not_rot(data):
    for folder in ("produce/test/Vegetables/Potato/Floury-Potato", "bags/train/orange/bag"):
        actions = [each["action"] for each in check_files(sorted((data / folder).iterdir())[:40:5], MODEL)]
        assert "discard" not in actions
        assert np.mean([action in ON_SALE for action in actions]) > 0.5


def test_mould_is_discarded_and_is_what_the_overlay_points_at():
    result = check(read_photo(synthetic("Mouldy orange").data), MODEL)
    assert result.record()["action"] == "discard"
    evidence = explain(result.worst.piece.game).of(result.card.classes, "spoiled")
    middle = np.argwhere(evidence.segments == evidence.shap.argmax()).mean(axis=0) / evidence.segments.shape
    assert np.linalg.norm(middle - (0.585, 0.38)) < 0.25  # Where the mould is drawn, and how far it reaches.


def test_the_shrunk_copy_of_a_photo_is_not_fetched_again(data, tmp_path, monkeypatch):
    entry, copy = photos_of("spoilage")[0], tmp_path / "copy.jpg"
    copy.write_bytes(entry.path.read_bytes())
    with file_server({}) as (url, asked):
        monkeypatch.setenv("FRESH_DATA_MIRROR", url)
        fetch(entry, copy, 5)
    assert asked == []
