import io
import struct

import numpy as np
import pytest
from PIL import ExifTags, Image

from fresh.photos.intake import read_photo
from tests.pictures import saved

MEAT = (160, 90, 90)


def nclx(primaries, transfer):
    return b"colrnclx" + struct.pack(">HH", primaries, transfer)


# Colours by the published matrices and curves. Paper white is 0.58 in PQ and 0.75 in HLG.
@pytest.mark.parametrize(
    ("primaries", "transfer", "stored", "expected"),
    [
        pytest.param(12, 13, MEAT, (171, 85, 88), id="Display P3"),
        pytest.param(9, 13, MEAT, (190, 76, 87), id="BT.2020"),
        pytest.param(2, 2, MEAT, MEAT, id="unspecified"),
        pytest.param(1, 8, (55,) * 3, (128,) * 3, id="linear"),
        pytest.param(9, 16, (148,) * 3, (255,) * 3, id="PQ white"),
        pytest.param(9, 16, (97,) * 3, (101,) * 3, id="PQ grey"),
        pytest.param(9, 18, (191,) * 3, (255,) * 3, id="HLG white"),
        pytest.param(9, 18, (96,) * 3, (117,) * 3, id="HLG grey"),
    ],
)
def test_an_avif_that_names_its_colours_is_converted(primaries, transfer, stored, expected):
    plain = saved(Image.new("RGB", (64, 64), stored), "AVIF", quality=100)
    named = plain.replace(nclx(1, 13), nclx(primaries, transfer))
    assert named != plain
    assert read_photo(named).pixels[0, 0].tolist() == pytest.approx(expected, abs=2)


def test_a_heic_that_names_display_p3_looks_as_it_does_with_the_profile(data):
    with_profile = (data / "formats" / "arrow.heic").read_bytes()
    start = with_profile.index(b"colrprof")

    def named(primaries):
        box = nclx(primaries, 13) + b"\0\x06\x80"  # The usual matrix, at full range.
        return read_photo(with_profile[:start] + box + with_profile[start + len(box) :]).pixels.astype(int)

    expected = read_photo(with_profile).pixels
    as_p3, as_srgb = (np.abs(named(primaries) - expected).mean() for primaries in (12, 1))
    assert as_p3 < as_srgb / 10


@pytest.mark.parametrize(
    ("stated", "index", "adobe"),
    [(0xFFFF, "R03", True), (2, "R98", True), (1, "R98", False), (1, "R03", False), (0xFFFF, None, False)],
)
def test_only_a_jpeg_marked_as_adobe_rgb_is_changed(stated, index, adobe):
    exif = Image.Exif()
    interop = {ExifTags.IFD.Interop: {ExifTags.Interop.InteropIndex: index}} if index else {}
    exif[ExifTags.IFD.Exif] = {ExifTags.Base.ColorSpace: stated} | interop
    data = saved(Image.new("RGB", (64, 64), MEAT), "JPEG", exif=exif, quality=100)
    pixels = read_photo(data).pixels
    if adobe:
        assert pixels[0, 0].tolist() == pytest.approx((180, 90, 90), abs=2)
    else:
        assert np.array_equal(pixels, Image.open(io.BytesIO(data)))
