import io

import numpy as np
import pytest
from PIL import Image

from fresh.checking import check
from fresh.data.examples import synthetic
from fresh.photos.intake import open_photo, read_photo
from fresh.photos.pixels import has_colour, to_jpeg


@pytest.mark.parametrize("model", ["meat", "meat-resnet18-fe", "produce-cnn"])
def test_a_black_and_white_photo_gets_no_label(data, model):
    record = check(open_photo(data / "faults/fresh-in-greyscale.jpg"), model).record()
    assert (record["label"], record["probabilities"], record.get("shortlist", [])) == (None, None, [])
    assert record["action"] in ("inspect", None)
    assert "no colour" in record["message"]


def test_a_coloured_date_stamp_does_not_make_it_a_colour_photo():
    colour = Image.open(io.BytesIO(synthetic("Spoiled").data))
    grey = np.array(colour.convert("L").convert("RGB"))
    grey[-40:-20, -160:-20] = (255, 140, 0)
    assert not has_colour(read_photo(to_jpeg(grey, 60)).pixels)
    assert has_colour(np.asarray(colour))
