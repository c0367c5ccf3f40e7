import numpy as np
import pytest
import torch
from transformers import SiglipVisionConfig, SiglipVisionModel

from fresh.catalogue.naming import name_food
from fresh.data.examples import synthetic
from fresh.foods import FOODS, Kind
from fresh.photos.intake import open_photo, read_photo
from fresh.photos.pixels import resize
from fresh.runtime.backbones import SIGLIP, backbone_file
from fresh.runtime.heads import unit
from fresh.runtime.inference import fast
from fresh.runtime.siglip import Patches


def test_pooling_in_numpy_gives_the_embedding_of_the_published_network():
    pixels = resize(read_photo(synthetic("Apples").data).pixels, 224, 224)
    network = SiglipVisionModel.from_pretrained(backbone_file(SIGLIP).parent, config=SiglipVisionConfig())
    with torch.inference_mode():
        published = network(torch.tensor(pixels / np.float32(127.5) - 1).permute(2, 0, 1)[None]).pooler_output
    assert Patches(pixels, fast).embedding == pytest.approx(unit(published.numpy()[0]), abs=1e-4)


@pytest.mark.parametrize(
    ("folder", "food"),
    [
        ("other-meat/beef-web/spoiled", "beef"),
        ("other-meat/whole-chickens/ungraded", "chicken"),
        ("other-meat/fish/ungraded", "fish"),
        ("spoilage/bananas-on-black/spoiled", "banana"),
        ("produce/test/Vegetables/Leek", "leek"),
        ("outside/cooked", None),
    ],
)
def test_other_foods_are_named_and_kept_from_the_pork_model(data, folder, food):
    for file in sorted((data / folder).iterdir())[:3]:
        naming = name_food(open_photo(file))
        assert (naming.food, naming.kind, naming.could_be_pork) == (food, FOODS.get(food, Kind.COOKED), False)


def test_pork_of_every_grade_may_go_to_the_pork_model(data):
    files = sorted((data / "meat/test").glob("*.jpg"))[::60]
    assert all(name_food(open_photo(file)).could_be_pork for file in files)


def test_an_empty_tray_is_no_food_and_every_food_has_a_chance():
    naming = name_food(read_photo(synthetic("Empty tray").data))
    assert (naming.food, naming.kind) == (None, Kind.OTHER)
    assert sum(naming.chances.values()) == pytest.approx(1)
    assert set(FOODS) <= set(naming.chances)
