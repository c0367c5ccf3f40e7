"""Rebuilds the stored predictions, through the code that users run, and the figures in each card."""

import hashlib
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from tqdm import tqdm

from fresh.checking import decide
from fresh.costs.scenario import Scenario
from fresh.data.gallery import evaluation_photo
from fresh.data.sets import Entry, local_photos
from fresh.evaluation.entrants import stored_entrant
from fresh.evaluation.outcome import LIVE, Outcome, Policy
from fresh.evaluation.stored import EVALUATION_SETS, Predictions, save_predictions
from fresh.models.catalogue import Card, save_figures
from fresh.models.finder import FINDER_WEIGHTS
from fresh.models.loading import load_model
from fresh.photos.intake import read_photo

Answer = tuple[str, np.ndarray]  # Status and probabilities.


def rebuild(cards: Sequence[Card]) -> None:
    for set_name in EVALUATION_SETS:
        photos = local_photos("meat", None if set_name == "grouped" else "test")
        with ThreadPoolExecutor(2) as pool:
            work = pool.map(grade_row, [cards] * len(photos), [set_name] * len(photos), photos)
            rows = list(tqdm(work, desc=set_name, total=len(photos), mininterval=2))
        for card, answers in zip(cards, zip(*rows, strict=True), strict=True):
            save_predictions(card.name, set_name, _predictions(card, photos, answers))
    for card in cards:
        save_figures(card, {name: figures(card, name) for name in EVALUATION_SETS})


def grade_row(cards: Sequence[Card], set_name: str, entry: Entry) -> list[Answer]:
    """Each model's answer on the worst piece of one photo of a set."""
    photo = read_photo(evaluation_photo(set_name, entry.file), entry.file)
    held_out = entry.fold if set_name == "grouped" else None
    worst = (decide(photo, card, load_model(card.name, held_out).read(photo)).worst.piece for card in cards)
    return [(piece.status, piece.probabilities) for piece in worst]


def weights_hash(card: Card) -> str:
    return hashlib.sha256(card.weights_path.read_bytes() + FINDER_WEIGHTS.read_bytes()).hexdigest()[:16]


def figures(card: Card, set_name: str) -> dict[str, float]:
    entrant = stored_entrant(card, set_name)
    pure, live = (Outcome(entrant, Scenario(), policy) for policy in (Policy("lowest-cost"), LIVE))
    return {
        "photos": len(entrant),
        "accuracy": round(entrant.scores.accuracy, 4),
        "mcc_per_451": round(pure.mcc, 2),
        "spoiled_on_sale": pure.spoiled_sold,
        "spoiled_on_sale_live": live.spoiled_sold,
        "firm_action": round(1 - live.checked_share, 4),
    }


def _predictions(card: Card, photos: Sequence[Entry], answers: Sequence[Answer]) -> Predictions:
    return Predictions(
        classes=tuple(card.classes),
        files=np.array([entry.file for entry in photos]),
        checksums=np.array([entry.checksum for entry in photos]),
        actual=np.array([card.classes.index(entry.label) for entry in photos]),
        groups=np.array([entry.group for entry in photos]),
        folds=np.array([entry.fold for entry in photos]),
        statuses=np.array([status for status, _ in answers]),
        probabilities=np.array([probabilities for _, probabilities in answers]),
        weights_hash=weights_hash(card),
    )
