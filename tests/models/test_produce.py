import numpy as np
import pytest

from fresh.cards import shipped_card
from fresh.catalogue.loading import load_model
from fresh.checking import check, check_files, decide
from fresh.data.examples import example, synthetic
from fresh.data.folders import labelled
from fresh.data.plu import plu_name, plu_names, trained_products
from fresh.errors import FreshError
from fresh.foods import FOODS
from fresh.models.assortment import AssortedModel, is_stored, name_embeddings
from fresh.models.scale import TEMPLATES
from fresh.photos.containers import files_at
from fresh.photos.foreground import coloured_part, square_around, study_mask
from fresh.photos.intake import open_photo, read_photo
from fresh.runtime.texts import embed_names
from fresh.teaching.teach import teach
from tests.pictures import drawn, write_classes


def on_a_grey_tray():
    pixels = np.full((200, 300, 3), 170, np.uint8)
    pixels[20:60, 200:280] = (240, 140, 30)
    return pixels


def test_the_crop_is_a_square_around_what_has_colour():
    mask = coloured_part(on_a_grey_tray(), (200, 300))
    rows, columns = square_around(mask)
    assert mask[25:55, 205:275].all()
    assert mask[rows, columns].sum() == mask.sum()
    assert rows.stop - rows.start == columns.stop - columns.start < 110


def test_the_study_filter_keeps_the_saturated_quarter_or_the_darker_half():
    ramp = np.tile(np.linspace(0, 255, 200, dtype=np.uint8), (10, 1))
    colourful, grey = np.dstack([np.full_like(ramp, 255), ramp, ramp]), np.dstack([ramp] * 3)
    assert np.flatnonzero(study_mask(colourful)[0]).tolist() == list(range(50))
    assert np.flatnonzero(study_mask(grey)[0]).tolist() == list(range(100))


def test_a_sure_model_shows_few_tiles_and_sees_through_a_bag(data):
    sure = check(open_photo(min((data / "produce/val/Fruit/Pineapple").iterdir())), "produce").record()
    assert sure["shortlist"][0] == "Pineapple"
    assert len(sure["shortlist"]) <= 3
    bagged = check(read_photo(example("In a bag").data), "produce").record()
    assert bagged["shortlist"][0] in ("Orange", "Satsumas")


@pytest.mark.parametrize("title", ["Empty tray", "Spoiled"])
def test_no_produce_gets_no_guess(title):
    record = check(read_photo(synthetic(title).data), "produce").record()
    assert (record["status"], record["shortlist"]) == ("refused", [])


def test_the_first_tile_is_right_on_a_real_tray(data):
    for fruit in ("apple", "banana", "orange"):
        files = sorted((data / "bags/train" / fruit / "noBag").iterdir())[::20]
        foods = [trained_products()[record["label"]].food for record in check_files(files, "produce")]
        assert {food.replace("mandarin", "orange") for food in foods} == {fruit}


def test_every_trained_product_has_a_food_and_a_real_code():
    products = trained_products()
    assert list(products) == shipped_card("produce").classes
    assert {product.food for product in products.values()} <= set(FOODS)
    assert all(plu_name(product.code) for product in products.values() if product.code)
    assert (plu_name("4011"), plu_name("94011"), plu_name("4193")) == ("Bananas", "Bananas", None)


def test_every_plu_name_is_stored():
    assert all(map(is_stored, plu_names().values()))


def test_a_typed_name_gets_the_embedding_that_would_have_been_stored():
    (typed,) = embed_names(["kumquat"], TEMPLATES)
    assert typed @ name_embeddings(["Kumquat"])[0] > 0.999


def test_a_product_added_by_name_wins_its_own_photos_and_no_others(data):
    base, names = load_model("produce"), [plu_name("4011"), plu_name("4303")]
    sold = set(base.card.classes) - {"Banana"}
    model = AssortedModel(base, dict(zip(names, name_embeddings(names), strict=True)), sold)
    for folder, first in (("Banana", "Bananas"), ("Pineapple", "Pineapple"), ("Kiwi", "Kiwi")):
        photo = open_photo(min((data / "produce/test/Fruit" / folder).iterdir()))
        verdict = decide(photo, model.card, model.predict(photo)).worst
        assert verdict.shortlist[0] == first
    assert "Banana" not in verdict.probabilities
    assert sum(verdict.probabilities.values()) == pytest.approx(1)


def test_a_taught_scale_can_be_limited_and_is_explained_as_it_answers(tmp_path):
    teach(labelled(files_at(write_classes(tmp_path, {"chop": drawn("Fresh", 4)}))), "ours", "produce")
    model = AssortedModel(load_model("ours"), {"Kumquat": name_embeddings(["Kumquat"])[0]}, ["chop", "Lime"])
    (piece,) = model.predict(read_photo(synthetic("Fresh").data)).pieces
    assert (model.card.classes, piece.log_odds.argmax()) == (["Lime", "chop", "Kumquat"], 1)
    assert piece.game.without([]) == pytest.approx(piece.log_odds, abs=1e-3)
    with pytest.raises(FreshError, match="two products"):
        AssortedModel(load_model("ours"), {}, ["chop"])
