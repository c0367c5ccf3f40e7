import numpy as np
import pytest

from fresh.checking import MOST_TILES, check
from fresh.data.examples import example, synthetic
from fresh.photos.foreground import coloured_part, square_around, study_mask
from fresh.photos.intake import open_photo, read_photo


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


def test_a_sure_model_shows_few_tiles_and_an_unfamiliar_photo_gets_them_all(data):
    sure = check(open_photo(min((data / "produce/val/Fruit/Pineapple").iterdir())), "produce").record()
    assert sure["shortlist"][0] == "Pineapple"
    assert len(sure["shortlist"]) <= 3
    bagged = check(read_photo(example("In a bag").data), "produce").record()
    assert (bagged["status"], len(bagged["shortlist"])) == ("unfamiliar", MOST_TILES)
    assert {"Orange", "Satsumas"} & set(bagged["shortlist"])


@pytest.mark.parametrize("title", ["Empty tray", "Spoiled"])
def test_no_produce_gets_no_guess(title):
    record = check(read_photo(synthetic(title).data), "produce").record()
    assert (record["status"], record["shortlist"]) == ("refused", [])
