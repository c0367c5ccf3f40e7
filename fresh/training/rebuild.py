"""Rebuilds the stored predictions, through the code that users run, and the figures in each card."""

import hashlib
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial

import numpy as np
from tqdm import tqdm

from fresh.cards import Card, save_card, save_figures, shipped_card
from fresh.catalogue.loading import load_model
from fresh.checking import check, check_with
from fresh.costs.scenario import default_scenario
from fresh.data.gallery import evaluation_photo
from fresh.data.sets import Entry, local_photos
from fresh.evaluation.model_predictions import model_predictions
from fresh.evaluation.outcome import LIVE, Outcome, Policy
from fresh.photos.intake import open_photo, read_photo
from fresh.predictions import CROSS_VALIDATED, EVALUATION_SETS, Predictions, save_predictions, sets_of

Result = tuple[str, np.ndarray]  # Status and probabilities.
EXPLAINED_PHOTOS = 20  # They set Monitor's reference for evidence on the background.


def rebuild(cards: Sequence[Card]) -> None:
    for set_name in EVALUATION_SETS:
        if chosen := [card for card in cards if set_name in sets_of(card) and _has_fit(card, set_name)]:
            _rebuild_set(chosen, set_name)
    for card in cards:
        photos = scored_photos(card, sets_of(card)[0])
        explained = (
            check(open_photo(each.path), card.name) for each in photos[:: len(photos) // EXPLAINED_PHOTOS]
        )
        background = round(float(np.mean([result.background_share() for result in explained])), 3)
        save_card(replace(shipped_card(card.name), weights_hash=weights_hash(card)))
        save_figures(
            card.name, {name: figures(card, name) for name in sets_of(card)} | {"background": background}
        )


def scored_photos(card: Card, set_name: str) -> list[Entry]:
    return local_photos(card.about.photo_set, None if set_name in CROSS_VALIDATED else "test")


def grade_row(cards: Sequence[Card], set_name: str, entry: Entry) -> dict[str, Result]:
    """By model, the answer on the worst piece of one photo of a set."""
    photo = read_photo(evaluation_photo(set_name, entry.file), entry.file)
    held_out = entry.fold if set_name in CROSS_VALIDATED else None
    pieces = {
        card.name: check_with(photo, load_model(card.name, held_out)).worst.piece
        for card in cards
        if held_out is None or card.recipe.lone_fold in (None, held_out)
    }
    return {name: (piece.status, piece.probabilities) for name, piece in pieces.items()}


def weights_hash(card: Card) -> str:
    return hashlib.sha256(b"".join(file.read_bytes() for file in card.weight_files)).hexdigest()[:16]


def figures(card: Card, set_name: str) -> dict[str, float]:
    predictions = model_predictions(card, set_name)
    shared = {"photos": len(predictions), "accuracy": round(predictions.scores.accuracy, 4)}
    if not card.graded:
        tops = {f"top_{count}": round(predictions.top_share(count), 4) for count in (3, 5)}
        return shared | tops | {"refused": round(float(np.mean(predictions.statuses == "refused")), 4)}
    pure, live = (
        Outcome(predictions, default_scenario(card.about), policy) for policy in (Policy("lowest-cost"), LIVE)
    )
    return shared | {
        "mcc_per_451": round(pure.mcc, 2),
        "spoiled_on_sale": pure.spoiled_sold,
        "spoiled_on_sale_live": live.spoiled_sold,
        "firm_action": round(1 - live.checked_share, 4),
    }


def _has_fit(card: Card, set_name: str) -> bool:
    """Only the machine that trained a slow model has its fit for the grouped set."""
    return set_name not in CROSS_VALIDATED or card.fit_path(card.recipe.lone_fold).exists()


def _rebuild_set(cards: Sequence[Card], set_name: str) -> None:
    photos = scored_photos(cards[0], set_name)
    with ThreadPoolExecutor(2) as pool:
        work = pool.map(partial(grade_row, cards, set_name), photos)
        rows = list(tqdm(work, desc=set_name, total=len(photos), mininterval=2))
    for card in cards:
        answers = {entry: row[card.name] for entry, row in zip(photos, rows, strict=True) if card.name in row}
        save_predictions(card, set_name, _predictions(card, answers))


def _predictions(card: Card, answers: dict[Entry, Result]) -> Predictions:
    return Predictions(
        classes=tuple(card.classes),
        files=np.array([entry.file for entry in answers]),
        checksums=np.array([entry.checksum for entry in answers]),
        actual=np.array([card.classes.index(entry.label) for entry in answers]),
        groups=np.array([entry.group for entry in answers]),
        folds=np.array([entry.fold for entry in answers]),
        statuses=np.array([status for status, _ in answers.values()]),
        probabilities=np.array([probabilities for _, probabilities in answers.values()]),
        weights_hash=weights_hash(card),
    )
