import os
import zipfile
from pathlib import Path

import pytest
from PIL import Image

from fresh.errors import FreshError
from fresh.photos import containers
from fresh.photos.containers import files_in_uploads, files_in_zip
from fresh.photos.files import find_photos, photos_among
from fresh.photos.intake import PhotoError
from tests.pictures import packed, saved

RED = Image.new("RGB", (40, 40), "red")
JPEG = saved(RED, "JPEG")
PHOTOS = {"IMG_0042": JPEG, "a/broken.png": b"", "download.jpg-1": JPEG, "shelf 2.JPE": JPEG}
STRAYS = {
    ".git/a.jpg": JPEG,
    ".git/b.jpg": JPEG,
    "a/._b.jpg": b"",
    "a/raw.NEF": saved(RED, "TIFF"),
    "more.zip": packed({"a.jpg": JPEG}).getvalue(),
    "notes.txt": b"BMW parked in the loading bay",
}


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(folder, files):
    for name, data in files.items():
        Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
        Path(folder, name).write_bytes(data)


def contents(found):
    return {name: read() for name, read in found.photos}


@pytest.mark.parametrize("top", ["shelf", "shelf.ZIP"])
def test_every_file_is_a_photo_or_is_skipped_with_the_reason(top):
    write("shelf", PHOTOS | STRAYS)
    Path("shelf.ZIP").write_bytes(packed(PHOTOS | STRAYS).getvalue())
    found = find_photos([Path(top)])
    assert contents(found) == {f"{top}/{name}": data for name, data in PHOTOS.items()}
    assert found.skipped == [
        f"{top}/.git is hidden.",
        f"{top}/a/._b.jpg is hidden.",
        f"{top}/a/raw.NEF is a camera's raw file. Save it as a JPEG.",
        f"{top}/more.zip is a ZIP inside a folder or another ZIP. Unpack it, or give it by itself.",
        f"{top}/notes.txt is not a photo.",
    ]


def test_every_format_is_known_without_its_suffix(data):
    files = {str(number): file.read_bytes for number, file in enumerate((data / "formats").iterdir())}
    files |= {kind: lambda kind=kind: saved(RED, kind) for kind in ("BMP", "GIF")}
    assert [name for name, _ in photos_among(files).photos] == list(files)


def test_linked_folders_are_searched_once_and_loops_end():
    write(".", {"shelf/monday/1.jpg": JPEG, "camera/2.jpg": JPEG, "private/3.jpg": JPEG})
    links = {"camera": "../camera", "gone": "nowhere", "latest": "monday", "self": "self", "up": ".."}
    for name, target in links.items():
        Path("shelf", name).symlink_to(target)
    Path("camera/back").symlink_to("../shelf")
    found = find_photos([Path("shelf")])
    assert list(contents(found)) == ["shelf/camera/2.jpg", "shelf/monday/1.jpg"]
    assert found.skipped == [
        "shelf/camera/back is the same folder as shelf.",
        "shelf/gone cannot be opened: No such file or directory.",
        "shelf/latest is the same folder as shelf/monday.",
        "shelf/self cannot be opened: Too many levels of symbolic links.",
        "shelf/up is a link back to a folder around it.",
    ]


def test_a_pipe_is_never_opened():
    for name in ("pipe", "pipe.jpg"):
        os.mkfifo(name)
    found = find_photos([Path()])
    assert found.skipped == ["pipe is a pipe, socket or device, not a file."]
    with pytest.raises(PhotoError, match=r"pipe\.jpg is a pipe"):
        contents(found)


def test_a_locked_folder_is_listed(monkeypatch):
    write(".", {"1.jpg": JPEG, "locked/2.jpg": JPEG})
    iterdir = Path.iterdir

    def as_another_user(folder):  # No mode keeps out root, who runs the tests in a container.
        if folder.name == "locked":
            raise PermissionError(13, "Permission denied")
        return iterdir(folder)

    monkeypatch.setattr(Path, "iterdir", as_another_user)
    found = find_photos([Path()])
    assert list(contents(found)) == ["1.jpg"]
    assert found.skipped == ["locked cannot be opened: Permission denied."]


def test_uploads_of_one_name_are_all_kept_and_a_damaged_zip_hides_none():
    good = packed({"image.jpg": b"3"}).getvalue()
    uploads = [("image.jpg", b"1"), ("cut.zip", good[:-30]), ("image.jpg", b"2"), ("good.zip", good)]
    found = photos_among(files_in_uploads(uploads))
    assert contents(found) == {"image.jpg": b"1", "image (3).jpg": b"2", "image (4).jpg": b"3"}
    assert found.skipped == ["cut.zip is not a readable ZIP file. Pack the folder again."]


def test_one_name_twice_in_a_zip_gives_two_photos():
    files = files_in_zip(packed({"a/1.jpg": b"1", "a\\1.jpg": b"2"}), "z")
    assert contents(photos_among(files)) == {"a/1.jpg": b"1", "a/1 (2).jpg": b"2"}


@pytest.mark.parametrize("limit", ["MAX_FILES", "MAX_UNPACKED_BYTES"])
def test_a_zip_past_a_limit_is_refused_with_advice_for_a_zip(monkeypatch, limit):
    monkeypatch.setattr(containers, limit, 1)
    with pytest.raises(FreshError, match=r"holds over .* Split it into smaller ZIPs"):
        files_in_zip(packed({"1.jpg": b"1", "2.jpg": b"2"}), "z")


def test_a_zip_that_could_unpack_without_bound_is_not_read():
    with pytest.raises(PhotoError, match="unusual"):
        files_in_zip(packed({"a/1.jpg": b"1"}, zipfile.ZIP_BZIP2), "z")["a/1.jpg"]()
