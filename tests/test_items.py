"""Each item of a photo gets its own outline, grade and action."""

import re
from datetime import date
from random import Random

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.random import default_rng

from benchmarks.items import own_verdict, verdict_at
from benchmarks.scenes import any_ground, board, meat_cutout, packs
from fresh.answers import corrected
from fresh.catalogue.items import item_finder
from fresh.catalogue.loading import load_model
from fresh.checking import check, check_with
from fresh.costs.instruction import instruction
from fresh.costs.live import STRICTNESS
from fresh.data.folders import LabelledPhoto
from fresh.explain.engine import explain
from fresh.finders.items import ItemFinder
from fresh.finders.meat_outlines import budded_off, without_ground
from fresh.items import SMALLEST_SIDE
from fresh.photos.crops import MOST_WINDOWS, crops
from fresh.photos.intake import Photo, open_photo, read_photo
from fresh.photos.pixels import resize_labels, to_jpeg
from fresh.photos.shapes import cut_at_necks, cut_off_knobs, sections
from fresh.rounds.items import UNJUDGED, items_of
from fresh.store.settings import Settings
from fresh.teaching.examples import read_examples
from tests.pictures import ON_SALE, crate_of_oranges, first_test_photo, oranges

BOARD = np.full((90, 120, 3), (60, 100, 160))
LONG_PIECE = (
    "FRESH-539-_JPG.rf.19d3fc323f83588dda5ecbc77c6e68f3.jpg",
    "SPOILED-548-_JPG.rf.46e263b766c5f0e6ad8941cf684ce1d7.jpg",
)
FAULTS = [f"small-spoiled-piece-{n}" for n in (1, 2, 3)] + [f"two-pieces-merged-{n}" for n in (1, 2)]


def pork(grade):
    return open_photo(first_test_photo(grade)).pixels


def beside_fresh_pork(pixels, width, gap):
    rng = default_rng(0)
    return board(BOARD, meat_cutout(rng, pork("fresh"), 560), meat_cutout(rng, pixels, width), gap, False)


@pytest.fixture(scope="module")
def crate(data):
    scene, shown = crate_of_oranges(), []
    return scene, check(scene.photo, watch=shown.append), shown


@pytest.mark.parametrize("name", FAULTS)
def test_a_spoiled_piece_is_not_sold_with_the_fresh_one(data, name):
    record = check(open_photo(data / "faults" / f"{name}.jpg")).record()
    left, right = (pick(record["pieces"], key=lambda piece: piece["box"][0]) for pick in (min, max))
    assert (left["action"], right["action"] in ON_SALE, record["action"] in ON_SALE) == ("sell", False, False)


def test_a_tiny_piece_that_touches_a_large_one_has_its_own_outline(data):
    scene = beside_fresh_pork(pork("spoiled"), 100, gap=0)
    result = check(scene.photo)
    small, large = (own_verdict(result, mask) for mask in scene.masks)
    assert small.decision.action not in ON_SALE
    assert large.decision.action == "sell"


def test_the_rotten_fruit_of_a_crate_is_named_by_its_number(crate):
    scene, result, _ = crate
    rotten, *sound = (own_verdict(result, mask) for mask in scene.masks)
    assert [each.decision.action for each in sound] == ["sell"] * 11
    record = result.record()
    assert record["instruction"] == f"Take out number {result.verdicts.index(rotten) + 1}; sell the other 11"
    assert (record["action"], record["label"], record["food"]) == ("discard", "spoiled", "orange")
    centres = np.array([piece["box"] for piece in record["pieces"]]).reshape(3, 4, 2, 2).mean(axis=2)
    assert (np.diff(centres[..., 0], axis=1) > 0).all() and (np.diff(centres[..., 1], axis=0) > 0).all()


def test_food_without_an_outline_is_marked_and_is_no_plain_sell(data, crate):
    assert crate[1].unjudged is None
    heap = check(
        open_photo(data / "produce/val/Vegetables/Pepper/Yellow-Bell-Pepper/Yellow-Bell-Pepper_001.jpg")
    )
    outlined = np.any(
        [each.piece.outline for each in heap.verdicts if each.view.side >= SMALLEST_SIDE], axis=0
    )
    assert heap.record()["unjudged_share"] > 0.05 and heap.unjudged[outlined].mean() < 0.05
    assert heap.instruction.endswith("; look through what is too small or hidden to judge")
    assert all(UNJUDGED in each.message for each in items_of(heap, Settings(), Random(0)))


def test_outlines_are_shown_before_the_grades(crate):
    *_, (before, outlines) = crate
    assert not before and len(outlines) >= 12


def test_an_item_is_explained_by_its_own_pixels(crate):
    verdict = crate[1].worst
    explanation = explain(verdict.piece.game)
    used = explanation.segments < verdict.piece.game.players
    assert verdict.piece.outline[used].mean() > 0.95
    assert verdict.piece.game.without([]) == pytest.approx(verdict.piece.log_odds, abs=0.05)


def test_a_correction_of_one_item_names_and_teaches_that_item(crate):
    scene, result, _ = crate
    box = tuple(result.worst.piece.box)
    named = check(scene.photo, item_foods={box: "grapefruit"})
    assert [tuple(each.piece.box) for each in named.verdicts if each.food == "grapefruit"] == [box]
    kept = LabelledPhoto("crate.jpg", "spoiled", lambda: to_jpeg(scene.photo.pixels, 95), box=box)
    (learned,), _ = read_examples(load_model("produce-freshness"), [kept], lambda _: None)
    likeness = [each.piece.traits.features @ learned.traits.features for each in result.verdicts]
    assert result.verdicts[np.argmax(likeness)] is result.worst


def test_different_foods_share_a_photo(data):
    scene = board(BOARD, meat_cutout(default_rng(0), pork("fresh"), 560), oranges()["fresh"][0], 60, False)
    result = check(scene.photo)
    fruit, meat = (own_verdict(result, mask) for mask in scene.masks)
    assert (fruit.card.name, meat.card.name) == ("produce-freshness", "meat")
    assert fruit.scenario != meat.scenario


def test_a_pack_whose_outline_is_mostly_tray_is_judged(data):
    rng, fresh = default_rng(4), pork("fresh")
    scene = packs(rng, any_ground(rng), [pork("spoiled"), fresh, fresh[::-1]])
    result = check(scene.photo, "meat")
    actions = [verdict_at(result, mask).decision.action for mask in scene.masks]
    assert len(result.verdicts) == 3 and actions[0] not in ON_SALE and actions[1:] == ["sell"] * 2
    frame = np.zeros((480, 640, 3), np.uint8) + np.uint8((60, 110, 190))
    frame[100:400, 50:350] = fresh[:300, :300]
    (tray,) = crops(read_photo(to_jpeg(frame)), [np.ones((288, 384), bool)])
    assert item_finder().is_meat(tray, among_meat=False)


def test_a_sticker_is_not_spoiled_food(data):
    assert (
        check(open_photo(data / "faults/use-by-passed-printed.jpg"), today=date(2026, 1, 1)).record()[
            "action"
        ]
        == "sell"
    )
    sticker = np.full((416, 416, 3), 245, np.uint8)
    for row in (150, 230, 310):
        cv2.putText(sticker, "ONLY 3.49", (70, row), cv2.FONT_HERSHEY_SIMPLEX, 1.7, (20, 20, 20), 5)
    assert check(beside_fresh_pork(sticker, 240, gap=20).photo).record()["action"] == "sell"


def test_one_piece_does_not_pay_for_the_search(data, monkeypatch):
    monkeypatch.delattr(ItemFinder, "find")
    assert check(open_photo(first_test_photo("fresh"))).record()["action"] == "sell"


def test_a_bad_patch_is_outlined_and_a_sound_piece_has_none(data):
    fresh, spoiled = pork("fresh"), pork("spoiled")
    worst = check(read_photo(to_jpeg(np.hstack([fresh, spoiled[:, 140:280], fresh]))), "meat").worst
    assert worst.decision.action not in ON_SALE
    assert resize_labels(worst.piece.bad_patch, (416, 972))[:, 416:556].sum() > 0.6 * (
        resize_labels(worst.piece.bad_patch, (416, 972)).sum()
    )
    assert check(read_photo(to_jpeg(fresh)), "meat").worst.piece.bad_patch is None


def test_a_long_piece_is_judged_a_length_at_a_time(data):
    """This fit never saw the strip's look-alikes, and finds nothing in the piece as a whole."""
    fresh, spoiled = (open_photo(data / "meat/train" / name).pixels for name in LONG_PIECE)
    photo = read_photo(to_jpeg(np.hstack([fresh, spoiled[:, 140:280], fresh])))
    worst = check_with(photo, load_model("meat", 1)).worst
    assert worst.decision.action == "inspect"
    assert resize_labels(worst.bad_patch, (416, 972))[:, 416:556].any()


@given(st.integers(0, 179), st.integers(80, 250))
def test_sections_cover_a_long_shape_at_any_angle(degrees, length):
    corners = cv2.boxPoints(((192, 144), (length, 40), degrees)).round().astype(np.int32)
    shape = cv2.fillConvexPoly(np.zeros((288, 384), np.uint8), corners, (1,)) > 0
    parts = sections(shape)
    assert np.any(parts, axis=0).sum() > 0.99 * shape.sum()
    assert all(part.sum() < 0.6 * shape.sum() for part in parts)


def test_an_outline_that_runs_over_the_board_gives_way_to_what_lies_on_it():
    piece, scrap, plank = discs((140, 140, 70), (260, 140, 14), (180, 140, 130))
    meat = np.where(piece, 5.0, np.where(scrap, -2.0, -8.0))
    assert [each.sum() for each in without_ground([plank], [piece, scrap], meat)] == [
        piece.sum(),
        scrap.sum(),
    ]
    assert without_ground([plank], [piece], np.where(plank, 1.0, -8.0))[0] is plank


def test_a_bud_is_cut_off_and_a_spot_is_not():
    piece, bud, spot = discs((140, 140, 90), (243, 140, 14), (120, 120, 14))
    assert not sections(piece)
    small, large = budded_off([piece | bud], [bud, spot])
    assert (small == bud).all() and large[spot].all() and not large[bud].any()


def test_the_instruction_reads_as_a_person_would_say_it():
    actions = ["sell"] * 23
    actions[3] = actions[8] = "discard"
    assert instruction(actions) == "Take out 4 and 9; sell the other 21"
    assert instruction(["sell", None]) == "Check number 2 by hand; sell the other one"
    assert instruction(["discount"] * 2) == "Discount both"


@given(st.lists(st.sampled_from(STRICTNESS), min_size=3, max_size=40))
def test_the_instruction_gives_every_item_its_own_action(actions):
    verbs = {"take": "discard", "check": "inspect", "discount": "discount", "sell": "sell"}
    *listed, rest = instruction(actions).lower().split("; ")
    told = [verbs[rest.split()[0]]] * len(actions)
    for part in listed:
        for number in re.findall(r"\d+", part):
            told[int(number) - 1] = verbs[part.split()[0]]
    assert told == actions


def discs(*circles):
    return [cv2.circle(np.zeros((288, 384), np.uint8), (x, y), r, (1,), -1) > 0 for x, y, r in circles]


def test_touching_shapes_are_told_apart():
    assert len(cut_at_necks(np.any(discs((100, 140, 50), (195, 140, 50)), axis=0), 4)) == 2
    assert len(cut_off_knobs(np.any(discs((140, 140, 90), (240, 140, 14)), axis=0), 4)) == 2
    assert len(cut_off_knobs(discs((140, 140, 90))[0], 4)) == 1


@given(
    st.lists(
        st.tuples(st.integers(0, 383), st.integers(0, 287), st.integers(6, 150)), min_size=1, max_size=30
    )
)
def test_every_item_lies_whole_in_one_of_a_few_windows(circles):
    made = crops(Photo("photo", "0", np.zeros((576, 768, 3), np.uint8)), discs(*circles))
    assert len({each.window for each in made}) <= MOST_WINDOWS
    for crop in made:
        assert crop.outline[crop.place].sum() == crop.outline.sum()
        assert crop.on_whole(crop.mask)[crop.outline].mean() > 0.8
    specks = np.full(made[0].mask.shape, -1)
    specks[0, :5] = range(5)
    assert set(made[0].regions_on_whole(specks).flat) == set(range(-1, 5))


def test_a_correction_of_one_chop_holds_back_its_whole_pack(data, monkeypatch):
    monkeypatch.setattr("fresh.packs.Scan._trays", lambda self, boxes, *_: [0] * len(boxes))
    rng, lean = default_rng(0), pork("fresh")[116:, :300]
    result = check(board(BOARD, meat_cutout(rng, lean, 480), meat_cutout(rng, lean, 400), 50, False).photo)
    assert result.instruction == "Sell both"
    assert corrected(result, {tuple(result.verdicts[0].piece.box): "spoiled"}).instruction == "Take out both"


def test_a_sound_chop_goes_with_the_spoiled_one_in_its_pack(data, monkeypatch):
    monkeypatch.setattr("fresh.packs.Scan._trays", lambda self, boxes, *_: [0] * len(boxes))
    record = check(open_photo(data / "faults/two-pieces-merged-2.jpg")).record()
    assert [piece["label"] for piece in record["pieces"]] == ["fresh", "spoiled"]
    assert (record["instruction"], record["label"]) == ("Take out both", "spoiled")
