"""The sets that a model has been scored on, the store's own hand checks among them."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from fresh.cards import Card
from fresh.errors import FreshError
from fresh.evaluation.model_predictions import ModelPredictions, titled
from fresh.predictions import EVALUATION_SETS, OWN_SET, STORE_SET, load_predictions, sets_of
from fresh.rounds.evidence import store_note, store_predictions
from fresh.store.database import StoreError


def scored_sets(card: Card, use_store: bool) -> list[str]:
    return [*sets_of(card), *[STORE_SET] * bool(use_store and checked_in_store([card]))]


def checked_in_store(cards: Iterable[Card]) -> list[Card]:
    """Those whose answers staff have checked. A store that cannot be opened has none."""
    with suppress(StoreError):
        return [card for card in cards if card.graded and store_predictions(card) is not None]
    return []


def predictions_on(card: Card, set_name: str) -> ModelPredictions:
    """In the model's own classes."""
    if set_name != STORE_SET:
        return titled(card, load_predictions(card, set_name))
    if (found := store_predictions(card)) is None:
        raise FreshError(f"No answer of {card.title} has been checked by hand in a round yet.")
    return replace(titled(card, found), own_photos=True)


def describe_set(set_name: str, card: Card | None = None) -> str:
    if card and card.is_added and set_name == OWN_SET:
        return "The photos that you scored it on. If it was trained on them, these scores flatter it."
    note = f" {store_note(card)}" if card and set_name == STORE_SET else ""
    return EVALUATION_SETS[set_name] + note
