import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import pyvips
from PIL import Image, ImageOps

from fresh.checking import check_each
from fresh.data.examples import synthetic
from fresh.photos import decoding
from fresh.photos.intake import PhotoError, read_photo
from fresh.workers import Budget
from tests.pictures import saved

SMALL = saved(Image.new("RGB", (100, 100), "red"))


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's count of memory")
def test_a_huge_png_is_never_held_whole(tmp_path):
    picture = pyvips.Image.black(10_000, 10_000).new_from_image([170, 80, 70, 255])
    picture.copy(interpretation="srgb").pngsave(tmp_path / "huge.png", compression=1)
    code = """
import pathlib, sys
from fresh.photos.intake import open_photo
print(*open_photo(sys.argv[1]).pixels[-1, -1])
print(pathlib.Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0])
"""
    *colour, peak_kb = map(
        int, subprocess.check_output([sys.executable, "-c", code, tmp_path / "huge.png"]).split()
    )
    assert colour == [170, 80, 70]
    assert peak_kb < 400_000  # What one copy of its pixels takes.


def test_a_streamed_photo_looks_as_it_does_when_read_whole(data, monkeypatch):
    files = {
        file.name: file.read_bytes()
        for file in (data / "formats").iterdir()
        if file.suffix in (".png", ".webp", ".tiff") and min(Image.open(file).size) >= 32
    }
    with (
        Image.open(data / "formats" / "Landscape_6.jpg") as turned,
        Image.open(data / "formats" / "P3-sRGB-red.jpg") as wide,
    ):
        for kind in ("PNG", "WEBP", "TIFF"):
            small = turned.reduce(8)
            files[kind] = saved(small, kind, exif=turned.getexif(), icc_profile=wide.info["icc_profile"])
    files["GIF"] = saved(small, "GIF")
    whole = {name: read_photo(file).pixels for name, file in files.items()}
    monkeypatch.setattr(decoding, "STREAMED_PIXELS", 0)
    for name, file in files.items():
        assert np.abs(read_photo(file).pixels.astype(int) - whole[name]).mean() < 0.5, name


@pytest.mark.parametrize("kind", ["PNG", "WEBP", "TIFF", "GIF"])
def test_a_streamed_photo_that_is_cut_short_is_an_error(monkeypatch, kind):
    monkeypatch.setattr(decoding, "STREAMED_PIXELS", 0)
    whole = saved(Image.effect_noise((300, 300), 60), kind)
    with pytest.raises(PhotoError, match=r"^x is damaged or cut short\. Save"):
        read_photo(whole[: len(whole) * 2 // 3], "x")


@pytest.mark.parametrize(("room", "together"), [(15_000, False), (5_000, False), (20_000, True)])
def test_threads_decode_together_only_what_fits_the_budget(monkeypatch, room, together):
    monkeypatch.setattr(decoding, "_decoding", Budget(room))
    meeting, met = threading.Barrier(2, timeout=30 if together else 0.5), []

    def meet(*_, **__):
        try:
            met.append(meeting.wait())
        except threading.BrokenBarrierError:
            return

    monkeypatch.setattr(ImageOps, "exif_transpose", meet)
    with ThreadPoolExecutor(2) as pool:
        assert len(list(pool.map(read_photo, [SMALL, SMALL]))) == 2
    assert bool(met) == together


@pytest.mark.parametrize("error", [MemoryError(), RuntimeError("Memory allocation error: Unspecified")])
def test_a_lack_of_memory_is_that_files_error_and_frees_its_share(monkeypatch, error):
    def fail(*_, **__):
        raise error

    monkeypatch.setattr(decoding, "_decoding", Budget(10_000))
    with monkeypatch.context() as patch, pytest.raises(PhotoError, match=r"^x needs more memory"):
        patch.setattr(ImageOps, "exif_transpose", fail)
        read_photo(SMALL, "x")
    assert read_photo(SMALL).pixels.shape == (100, 100, 3)


def test_a_lack_of_memory_does_not_stop_a_batch():
    def too_much():
        raise MemoryError

    results = check_each([("huge.png", too_much), ("chop.jpg", lambda: synthetic("Fresh").data)], "meat")
    huge, chop = (result.record() for result in results)
    assert (huge["status"], chop["label"]) == ("error", "fresh")
    assert "more memory" in huge["message"]
