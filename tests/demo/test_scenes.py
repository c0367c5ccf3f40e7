from dataclasses import replace
from datetime import date
from urllib.parse import quote

import pytest

from fresh.checking import check
from fresh.data import gallery
from fresh.data.examples import BAD_LEMON, CRATE, example, lemon_entries
from fresh.demo import story
from fresh.demo.scenes import PIECE, TITLES, scene
from fresh.photos.intake import read_photo
from tests.servers import file_server


@pytest.fixture
def no_photos(tmp_path, monkeypatch):
    """But the compiled networks stay."""
    monkeypatch.setenv("FRESH_DATA", str(tmp_path))
    monkeypatch.setattr(gallery, "cache_dir", lambda: tmp_path)
    monkeypatch.setattr(gallery._Outage, "until", 0.0)


def test_the_lemons_are_fetched_once_as_single_checked_files(data, no_photos, monkeypatch):
    lemons = lemon_entries()
    published = {
        f"/{quote(each.published_at)}": (data / "spoilage" / each.file).read_bytes() for each in lemons
    }
    # The shared copies are saved anew, so theirs are the checksums that this host can meet.
    shrunk = {each.file: replace(each, checksum=each.shrunk_checksum) for each in lemons}
    monkeypatch.setattr(gallery, "entries", lambda _: shrunk)
    with file_server(published) as (url, asked):
        monkeypatch.setenv("FRESH_DATA_MIRROR", url)
        crate, again, lemon = example(CRATE), example(CRATE), example(BAD_LEMON)
    assert sorted(asked) == sorted(published)
    assert crate == again
    assert crate.credit.startswith("Composed")
    assert all("MIT" in each.credit and "training photos" in each.credit for each in (crate, lemon))


def test_with_no_photos_the_drawings_tell_the_story_and_say_what_they_are(no_photos, monkeypatch):
    with file_server({}) as (url, _):
        monkeypatch.setenv("FRESH_DATA_MIRROR", url)
        scenes, orange = {title: scene(title) for title in TITLES}, example(BAD_LEMON)
    assert all("drawing" in each.credit for each in (*scenes.values(), orange))
    assert check(read_photo(orange.data)).worst.label == "spoiled"
    crate, piece, pack = (check(each.photo, each.model) for each in scenes.values())
    assert crate.instruction.startswith("Take out number 3;")
    assert "found 12 fruits and judged each by itself: number 3 must come out" in story.on_crate(crate)
    assert "told that it shows meat" in scenes[PIECE].credit
    assert piece.worst.label  # So it has an overlay.
    assert piece.worst.message in story.on_piece(piece.worst)
    assert pack.worst.pack.dated.day < date.today()
    assert (pack.worst.decision.action, pack.worst.decided_by) == ("discard", "date")
