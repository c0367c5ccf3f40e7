"""Customers' taps teach the scale, with the store's consent, and wrong ones are outvoted."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fresh.answers import store_answer
from fresh.catalogue.cards import card
from fresh.data.examples import synthetic
from fresh.photos.intake import read_photo
from fresh.runtime.heads import unit
from fresh.store import taps
from fresh.store.settings import save_settings
from fresh.teaching.taps import LEAST_AGREEING, shortlisted, vote


def alike(centre, count, rng):
    return unit(np.eye(64)[centre] + rng.normal(0, 0.03, (count, 64)))


@given(st.integers(0, 10**6))
def test_a_tenth_who_tap_the_cheaper_fruit_are_outvoted(seed):
    rng = np.random.default_rng(seed)
    labels = np.array(["banana"] * 4 + ["mango"] * 36 + ["banana"] * 40)
    votes = vote(alike(0, 1, rng)[0], labels, np.vstack([alike(0, 40, rng), alike(1, 40, rng)]))
    assert list(votes) == ["mango"]


def test_a_few_taps_or_taps_on_another_product_have_no_vote():
    rng = np.random.default_rng(0)
    assert not vote(alike(0, 1, rng)[0], np.array(["lime"] * LEAST_AGREEING), alike(0, LEAST_AGREEING, rng))
    assert not vote(alike(0, 1, rng)[0], np.array(["lime"] * 40), alike(1, 40, rng))


@pytest.fixture
def oranges():
    return [read_photo(synthetic("Oranges").data + bytes(number)) for number in range(LEAST_AGREEING + 1)]


def tap(photo, label):
    result = shortlisted(photo, "produce")
    return store_answer(result, result.worst, label, save=False, keep=False).teaches


def test_taps_teach_only_with_consent_and_until_they_are_forgotten(oranges):
    def offered(**options):
        return shortlisted(oranges[0], "produce", **options).worst.shortlist

    before = offered()
    assert not any(tap(photo, "Kiwi") for photo in oranges)
    assert (offered(), taps.count_taps()) == (before, 0)

    save_settings(kiosk_teaches=True)
    assert all(tap(photo, "Kiwi") for photo in oranges * 2)
    assert taps.count_taps() == len(oranges)
    assert offered()[0] == "Kiwi" and before[0] in offered()
    assert offered(use_store=False) == before
    taps.delete_taps()
    assert offered() == before


def test_an_empty_tray_cannot_be_taught_to_be_a_product():
    save_settings(kiosk_teaches=True)
    assert not tap(read_photo(synthetic("Empty tray").data), "Banana")
    assert taps.count_taps() == 0


def test_the_oldest_taps_go(monkeypatch):
    monkeypatch.setattr(taps, "MOST_TAPS", 2)
    for label in "abc":
        taps.save_tap(card("produce"), label, label, np.ones(3))
    assert sorted(taps.saved_taps(card("produce"))[0]) == ["b", "c"]
