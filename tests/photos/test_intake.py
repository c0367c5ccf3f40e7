import os
import struct
import subprocess
import sys
import zipfile
import zlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageCms

from fresh.photos.decoding import WORKING_SIDE
from fresh.photos.files import photo_files
from fresh.photos.intake import MAX_BYTES, PhotoError, open_photo, read_photo
from tests.pictures import packed, saved


def corners():
    pixels = np.zeros((100, 160, 3), np.uint8)
    pixels[:50, :80], pixels[:50, 80:], pixels[50:, :80] = (255, 0, 0), (0, 255, 0), (0, 0, 255)
    return Image.fromarray(pixels)


def difference(one, other):
    return np.abs(np.asarray(one, float) - np.asarray(other, float)).mean()


STORED_AS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_90,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_270,
}


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF"])
@pytest.mark.parametrize("orientation", STORED_AS)
def test_exif_orientation_is_undone(orientation, kind):
    exif = Image.Exif()
    exif[0x0112] = orientation
    data = saved(corners().transpose(STORED_AS[orientation]), kind, exif=exif)
    assert difference(read_photo(data).pixels, corners()) < 4


def test_all_eight_real_rotations_come_out_upright(data):
    upright, *others = (open_photo(data / "formats" / f"Landscape_{n}.jpg").pixels for n in range(1, 9))
    assert upright.shape[1] > upright.shape[0]
    assert max(difference(upright, other) for other in others) < 6  # Each has its own number printed on it.


def test_every_ordinary_file_is_read_or_too_small(data):
    files = photo_files([data / "formats"])
    assert len(files) == len(list((data / "formats").iterdir()))
    for file in files:
        try:
            pixels = open_photo(file).pixels
        except PhotoError as error:
            assert "too small" in str(error)
        else:
            assert (pixels.dtype, pixels.shape[2]) == (np.uint8, 3)
            assert max(pixels.shape) <= WORKING_SIDE


def test_display_p3_is_converted_and_not_merely_relabelled(data):
    with Image.open(data / "formats" / "P3-sRGB-red.jpg") as wide:
        profile = wide.info["icc_profile"]
    pixels = read_photo(saved(Image.new("RGB", (80, 80), (160, 90, 90)), icc_profile=profile)).pixels
    assert pixels[0, 0].tolist() == pytest.approx([171, 85, 88], abs=2)  # By the published P3-to-sRGB matrix.


def test_a_profile_of_another_mode_is_ignored():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    assert (read_photo(saved(Image.new("L", (80, 80), 90), icc_profile=srgb)).pixels == 90).all()


def test_cmyk_keeps_its_colour():
    meat = Image.new("RGB", (80, 80), (170, 80, 70))
    assert difference(read_photo(saved(meat.convert("CMYK"), "JPEG")).pixels, meat) < 2


def test_sixteen_bit_grey_is_rescaled():
    assert (read_photo(saved(Image.fromarray(np.full((80, 80), 0x8080, np.uint16)))).pixels == 128).all()


@pytest.mark.parametrize("side", [80, 1500])
def test_pixels_under_transparency_never_show(side):
    def picture(hidden):
        image = Image.new("RGBA", (side, side), (*hidden, 0))
        image.paste((170, 80, 70, 255), (0, 0, side // 3, side))
        return read_photo(saved(image)).pixels

    assert np.array_equal(picture((0, 255, 0)), picture((0, 0, 0)))
    assert (picture((0, 255, 0))[:, -1] == 255).all()


def test_an_animation_gives_its_first_frame():
    frames = [Image.new("RGB", (80, 80), colour) for colour in ("red", "blue")]
    data = saved(frames[0], "WEBP", save_all=True, append_images=frames[1:], lossless=True)
    assert difference(read_photo(data).pixels, frames[0]) == 0


def png_claiming(width, height):
    data = bytearray(saved(corners()))
    data[16:24] = struct.pack(">II", width, height)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    return bytes(data)


BAD_FILES = {
    "is empty": lambda: b"",
    "not a photo": lambda: b"%PDF-1.7 a delivery note",
    "cut short": lambda: saved(corners(), "JPEG")[:-400],
    "If it is a ZIP": lambda: packed({"a.jpg": bytes(MAX_BYTES)}, zipfile.ZIP_STORED).getvalue(),
    "too small": lambda: saved(Image.new("RGB", (20, 20))),
    "too narrow": lambda: saved(Image.new("RGB", (64, 2000))),
    "megapixels": lambda: png_claiming(60_000, 60_000),
    "100 MB": lambda: bytes(MAX_BYTES + 1),
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_file_is_named_with_its_cause(cause):
    with pytest.raises(PhotoError, match=rf"steak\.jpg .*{cause}"):
        read_photo(BAD_FILES[cause](), "steak.jpg")


@pytest.mark.parametrize("share", [0.002, 2 / 3, 0.99])
def test_a_tiled_heic_that_is_cut_short_is_an_error(data, share):
    whole = (data / "formats" / "arrow.heic").read_bytes()
    with pytest.raises(PhotoError, match="cut short"):
        read_photo(whole[: int(share * len(whole))])


def test_bytes_that_a_phone_adds_after_a_heic_do_no_harm(data):
    whole = (data / "formats" / "RGB_10__128x128.heif").read_bytes()
    assert np.array_equal(read_photo(whole + b"Samsung trailer").pixels, read_photo(whole).pixels)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "AVIF", "BMP", "GIF"])
def test_damage_is_told_in_our_own_words(kind):
    whole = saved(corners(), kind)
    with pytest.raises(PhotoError, match=r"^x is damaged or cut short\. Save or take the photo again\.$"):
        read_photo(whole[: len(whole) * 2 // 3], "x")


def test_decoders_write_nothing_to_the_terminal(tmp_path):
    tiff = saved(corners(), "TIFF", compression="tiff_lzw")
    (tmp_path / "scrambled.tif").write_bytes(tiff[:100] + b"\xff" * 100 + tiff[200:])
    (tmp_path / "bad-exif.jpg").write_bytes(saved(corners(), "JPEG", exif=b"Exif\0\0II*\0\x08\0\0\0\x09\0"))
    (tmp_path / "large.png").write_bytes(png_claiming(17_000, 17_000))
    code = """
import contextlib, sys
from fresh.photos.intake import PhotoError, open_photo
for file in sys.argv[1:]:
    with contextlib.suppress(PhotoError):
        print(open_photo(file).pixels.shape)
"""
    said = subprocess.run([sys.executable, "-c", code, *tmp_path.iterdir()], capture_output=True, text=True)
    assert (said.stdout, said.stderr) == ("(100, 160, 3)\n", "")


@pytest.mark.filterwarnings("ignore")
@given(
    st.sampled_from(["JPEG", "PNG", "WEBP", "TIFF", "GIF"]),
    st.integers(0, 400),
    st.binary(min_size=1, max_size=6),
)
def test_a_damaged_file_is_read_or_refused_and_never_crashes(kind, position, damage):
    data = saved(corners(), kind)
    try:
        assert read_photo(data[:position] + damage + data[position + len(damage) :], "x").pixels.shape[2] == 3
    except PhotoError as error:
        assert str(error).startswith("x ")


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's memory cap")
def test_bad_files_are_refused_under_a_memory_cap(tmp_path):
    for number, make in enumerate(BAD_FILES.values()):
        (tmp_path / f"{number}.jpg").write_bytes(make())
    with (tmp_path / "huge.jpg").open("wb") as sparse:
        sparse.truncate(4 * 2**30)
    code = """
import pathlib, resource, sys
from fresh.photos.intake import PhotoError, open_photo
resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))
for file in pathlib.Path(sys.argv[1]).iterdir():
    try:
        open_photo(file)
    except PhotoError:
        print("refused")
"""
    one_thread = os.environ | {"OPENBLAS_NUM_THREADS": "1"}  # Each would reserve memory of its own.
    said = subprocess.check_output([sys.executable, "-c", code, tmp_path], env=one_thread, text=True)
    assert said.split() == ["refused"] * (len(BAD_FILES) + 1)
