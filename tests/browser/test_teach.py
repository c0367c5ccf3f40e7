"""Teaching and monitoring, used as people do: with double clicks, reloads and changes of mind."""

import re
import shutil

import numpy as np
import pytest
from playwright.sync_api import expect

from fresh.access import revoke
from fresh.catalogue.cards import card
from fresh.data.examples import synthetic
from fresh.paths import app_root
from fresh.photos.intake import read_photo
from fresh.store.checks import SavedCheck, check_counts, delete_checks, save_checks
from fresh.store.database import transaction
from fresh.store.models import damaged_models, taught_cards
from fresh.store.photos import delete_photos, keep_photo, kept_photos
from fresh.ui.sign_in import cookie_name
from fresh.ui.teach.stored import thumbnail
from tests.browser.driver import DESKTOP, PHONE, TOKEN, choose, go_to, open_page, serve, settle, upload
from tests.browser.proxy import proxy_to
from tests.networks import linear
from tests.pictures import drawn, fruit_folder, packed


@pytest.fixture(scope="module")
def server(chromium, tmp_path_factory):
    home = tmp_path_factory.mktemp("teach") / "home"
    with serve(signed_in=False, FRESH_HOME=str(home)) as url:
        yield url, home


@pytest.fixture
def url(server, page, monkeypatch):
    """Of a server whose store this test shares. It starts with one taught model."""
    url, home = server
    monkeypatch.setenv("FRESH_HOME", str(home))
    shutil.rmtree(home, ignore_errors=True)
    shutil.copytree(app_root() / "tests/store/format-1", home)
    page.request.get(f"{url}/?token={TOKEN}")
    delete_photos(photo.number for photo in kept_photos())
    return url


def bring(page, box, files):
    payloads = [{"name": name, "mimeType": "", "buffer": data} for name, data in files.items()]
    page.get_by_label(box).set_input_files(payloads)


def photos(title, count, seed=0):
    return {f"{title}{seed}-{number}.jpg": data for number, data in enumerate(drawn(title, count, seed))}


def button(page, name):
    return page.get_by_role("button", name=re.compile(f"(^| ){name}$"))


def name_it(page, name):
    page.get_by_label("Name of the new model").fill(name)
    page.keyboard.press("Enter")
    settle(page)


def teach_button(page):
    return button(page.get_by_test_id("stMain"), "Teach")


def open_tab(page, name, shown):
    page.get_by_role("tab", name=name).click()
    expect(page.get_by_text(shown).first).to_be_visible()
    settle(page)


def confirm(page, target):
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text(target)
    button(dialog, "Delete for good").dblclick()
    expect(dialog).to_have_count(0)
    settle(page)


def test_uploads_and_teaching_outlast_tabs_pages_and_reloads(page, url):
    open_page(page, f"{url}/store?view=teaching")
    bring(page, "Photos of fresh", photos("Fresh", 3))
    expect(page.get_by_text("fresh · 3")).to_be_visible()
    bring(page, "Photos of fresh", photos("Fresh", 2, seed=1))
    choose(page, "Add a class", "rotten")
    bring(page, "Photos of rotten", photos("Spoiled", 4) | {"notes.txt": b"words"})
    choose(page, "Grade of rotten", "spoiled")
    name_it(page, "counter")
    open_tab(page, "Kept photos", "No photo is kept")
    open_page(page, f"{url}/store?view=monitoring")
    page.go_back()
    page.reload()
    expect(page.get_by_text("No photo is kept")).to_be_visible()
    open_tab(page, "Teach a model", "fresh · 5")
    expect(page.get_by_label("Name of the new model")).to_have_value("counter")

    teach_button(page).dblclick()
    expect(page.get_by_role("progressbar")).to_be_visible()
    open_tab(page, "Kept photos", "No photo is kept")
    open_page(page, f"{url}/store?view=monitoring")
    open_page(page, f"{url}/store?view=teaching")
    expect(page.get_by_role("heading", name="counter is ready")).to_be_visible()
    page.reload()
    expect(page.get_by_test_id("stMetricValue").last).to_have_text("9")
    expect(page.get_by_text("notes.txt is not a photo")).to_be_visible()
    assert card("counter").stored_as


def test_bad_files_are_listed_and_an_error_waits_with_the_uploads(page, url):
    open_page(page, f"{url}/store?view=teaching")
    good = packed({"ok/a.jpg": b"damaged", "gone off/b.jpg": b"damaged", "ok/c.txt": b""}).getvalue()
    bring(page, "Folders, or a ZIP", {"cut.zip": good[:50], "good.zip": good})
    for shown in ("ok · 1", "gone off · 1", "cut.zip is not a readable ZIP", "ok/c.txt is not a photo"):
        expect(page.get_by_text(shown)).to_be_visible()
    name_it(page, "counter")
    teach_button(page).click()
    expect(page.get_by_test_id("stAlertContentError")).to_contain_text("Choose the grade of gone off first.")
    for label, grade in (("gone off", "spoiled"), ("ok", "fresh")):
        choose(page, f"Grade of {label}", grade)
        settle(page)
    teach_button(page).click()
    failure = page.get_by_text("counter was not taught. There is no photo to learn from")
    expect(failure).to_be_visible()
    page.reload()
    expect(failure).to_be_visible()
    expect(page.get_by_role("combobox", name="Grade of gone off")).to_have_value("spoiled")
    button(page, "Remove").click()
    confirm(page, "the upload cut.zip and 1 more")
    expect(teach_button(page)).to_be_disabled()


def test_teaching_does_not_start_unasked_without_files_that_are_on_their_way(page, url):
    with proxy_to(url) as link:
        open_page(page, f"{link.url}/store?view=teaching")
        bring(page, "Photos of fresh", photos("Fresh", 1))
        expect(page.get_by_text("fresh · 1")).to_be_visible()
        name_it(page, "counter")
        link.upload_rate = 20_000
        with page.expect_response(re.compile("/upload/.*index=0")):
            bring(page, "Photos of spoiled", {"a.jpg": b"small", "b.jpg": bytes(10_000_000)})
        teach_button(page).click()
        expect(button(page, "Teach without them")).to_be_visible()
        link.upload_rate = None
        expect(page.get_by_text("spoiled · 2")).to_be_visible()
        expect(button(page, "Teach without them")).to_have_count(0)


def test_an_own_network_is_refused_or_added_and_scored_across_a_reload(page, url):
    open_page(page, f"{url}/store?view=teaching")
    open_tab(page, "Your own network", "1. The network")
    bring(page, "ONNX classifier", {"cut.onnx": b"half a file"})
    page.get_by_label("Classes, in the order").fill("fresh, spoiled")
    page.get_by_label("Name of the model").fill("ours")
    page.keyboard.press("Enter")
    settle(page)
    button(page, "Add it").click()
    expect(page.get_by_text("cut.onnx was not added. It is not an ONNX model")).to_be_visible()

    bring(page, "ONNX classifier", {"whole.onnx": linear(np.zeros((3, 2)), bias=[0, 5])})
    expect(page.get_by_text("whole.onnx")).to_be_visible()
    folders = {
        f"{title}/{name}": data
        for title, count in (("Fresh", 1), ("Spoiled", 2))
        for name, data in photos(title, count).items()
    }
    bring(page, "Folders, or a ZIP", {"test.zip": packed(folders).getvalue()})
    expect(page.get_by_text("3 photos in 2 classes")).to_be_visible()
    page.reload()
    button(page, "Add it").dblclick()
    button(page, "See its results").click()
    expect(page.get_by_role("heading", name="Right on 2 of 3")).to_be_visible()


def test_a_network_is_refused_corrected_added_scored_and_used(url, page, tmp_path):
    (network := tmp_path / "net.onnx").write_bytes(linear([[9, 0], [-9, 0], [0, 0]]))
    files = {
        f"{label}/{at}.jpg": data
        for label, title in (("good", "Fresh"), ("off", "Spoiled"))
        for at, data in enumerate(drawn(title, 3))
    }
    (archive := tmp_path / "photos.zip").write_bytes(packed(files).getvalue())

    def type_in(label, text):
        page.get_by_label(label).fill(text)
        page.get_by_label(label).blur()
        settle(page)

    open_page(page, f"{url}/store?view=teaching")
    page.get_by_role("tab", name="Your own network").click()
    type_in("Classes, in the order", "good, so-so, **off**")
    page.locator("input[type=file]").first.set_input_files(network)
    type_in("Name of the model", "mine")
    button(page, "Add it").click()
    expect(page.get_by_text("It gives 2 scores a picture, and 3 classes were named")).to_be_visible()
    type_in("Classes, in the order", "good, **off**")
    page.get_by_text("The classes are grades").click()
    choose(page, "Grade of good", "fresh")
    settle(page)
    page.reload()
    page.get_by_role("tab", name="Your own network").click()
    choose(page, "off", "spoiled")
    page.get_by_text("How it takes a photo").click()
    type_in("Central crop", "0,875")
    page.get_by_role("button", name="Add it").dblclick()
    expect(
        page.get_by_text("sells nothing.", exact=False).and_(page.get_by_text("Until it is scored"))
    ).to_be_visible()
    assert (card("mine").grades, card("mine").recipe.onnx.crop) == (
        {"good": "fresh", "**off**": "spoiled"},
        0.875,
    )

    page.set_viewport_size(PHONE)
    button(page, "Done").click()
    choose(page, "What to do", "Score mine")
    expect(page.get_by_text("The central 87.5% of the photo")).to_be_visible()
    settle(page)
    upload(page, archive)
    expect(page.get_by_text("6 photos in 2 classes")).to_be_visible()
    button(page, "Score it").click()
    expect(page.get_by_text("Photos scored")).to_be_visible()
    settle(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    page.set_viewport_size(DESKTOP)
    button(page, "See its results").click()
    expect(page.get_by_role("heading", name="Results")).to_be_visible()
    expect(page.get_by_role("combobox", name="Model")).to_have_value("mine")
    settle(page)


def test_a_model_taught_from_a_zip_works_on_every_page(page, url, tmp_path):
    archive = shutil.make_archive(tmp_path / "fruit", "zip", fruit_folder(tmp_path / "photos"))
    name = "<b>$our$ **fruit**"
    open_page(page, f"{url}/store?view=teaching")
    choose(page, "Start from", "Nothing")
    page.get_by_role("tab", name="From folders").click()
    upload(page, archive)
    expect(page.get_by_text("=orange $1$ ** · 5")).to_be_visible()
    page.get_by_label("Name of the new model").fill(name)
    page.keyboard.press("Enter")
    page.get_by_test_id("stMain").get_by_role("button", name=re.compile("Teach$")).click()
    expect(page.get_by_role("heading", name=f"{name} is ready")).to_be_visible()
    page.get_by_role("button", name="Try it").click()
    (tmp_path / "new.jpg").write_bytes(synthetic("Oranges").data)
    expect(page.get_by_text("Keep the photo for teaching")).to_be_visible()
    upload(page, tmp_path / "new.jpg")
    expect(page.locator(".st-key-tile-0")).to_contain_text("=orange $1$ **")
    page.get_by_text("How it decided").click()
    expect(page.get_by_role("heading", name="Why =orange $1$ **")).to_be_visible()
    for title in ("Results", "Models"):
        go_to(page, title)
        choose(page, "Model", name)
        settle(page)
        expect(page.get_by_role("combobox", name="Model")).to_have_value(name)
        expect(page.get_by_test_id("stAlertContentError")).to_have_count(0)


def test_a_deletion_names_its_target_asks_first_and_takes_one_thing(page, url):
    for title in ("Fresh", "Spoiled", "Apples"):
        keep_photo(read_photo(synthetic(title).data), "meat", title.lower(), (0.1, 0.1, 0.5, 0.5))
    with transaction() as store:
        store.execute("INSERT INTO models VALUES ('broken', '{')")
    open_page(page, f"{url}/store?view=teaching")
    open_tab(page, "Kept photos", "a frame marks the one")
    button(page, "Delete").first.dblclick(delay=100)
    confirm(page, "framed piece was kept as apples")
    assert [photo.label for photo in kept_photos()] == ["spoiled", "fresh"]

    open_tab(page, "Taught models", "Damaged")
    button(page, "Delete").first.click()
    button(page.get_by_role("dialog"), "Cancel").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    button(page, "Delete").last.click()
    confirm(page, "the model broken")
    assert (damaged_models(), len(taught_cards())) == ([], 1)

    button(page, "Delete").click()
    expect(page.get_by_role("dialog")).to_contain_text(taught_cards()[0].name)
    revoke(next(each["value"] for each in page.context.cookies() if each["name"] == cookie_name()))
    confirm(page, "the model")
    expect(page.get_by_text("Sign in to see stored data")).to_be_visible()
    assert len(taught_cards()) == 1


def test_a_kept_photo_shows_the_piece_that_its_label_is_about():
    photo = read_photo(synthetic("Fresh").data)
    for box in ((), (0.5, 0.25, 0.75, 0.75)):
        keep_photo(photo, "meat", "fresh", box)
    framed, plain = (read_photo(thumbnail(each)).pixels.astype(int) for each in kept_photos())
    rows, columns = (abs(framed - plain).max(axis=2) > 60).nonzero()
    edges = [columns.min(), rows.min(), columns.max(), rows.max()]
    assert np.divide(edges, plain.shape[1::-1] * 2) == pytest.approx([0.5, 0.25, 0.75, 0.75], abs=0.02)


def test_monitor_counts_only_this_models_checks_and_says_how_many_more_it_needs(page, url):
    for name, _ in check_counts():
        delete_checks(name)
    save_checks(SavedCheck("meat", "earlier", str(n), "unfamiliar", "fresh") for n in range(50))
    open_page(page, f"{url}/store?view=monitoring")
    expect(page.get_by_text("No checks are saved yet")).to_be_visible()
    expect(page.get_by_text("an earlier model of this name (50)")).to_be_visible()
    for count, notice in ((4, r"Save \d+ more"), (40, "No sign that it has gone stale")):
        save_checks(SavedCheck("meat", card("meat").version, str(n), "ok", "fresh") for n in range(count))
        page.reload()
        expect(page.get_by_text(f"From {count} saved checks")).to_be_visible()
        expect(page.get_by_text(re.compile(notice))).to_be_visible()
    expect(page.get_by_text("Corrections: not judged yet")).to_be_visible()
    button(page, "Delete these checks").click()
    confirm(page, "(90)")
    assert check_counts() == {}
