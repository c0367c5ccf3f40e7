"""Taught models. One exists once its card is in the database, which happens after its files are whole."""

import msgspec

from fresh.cards import Card, shipped_cards
from fresh.errors import FreshError
from fresh.predictions import OWN_SET, Predictions, predictions_path, save_predictions
from fresh.runtime.weights import Tensors, save_weights
from fresh.store.database import query, transaction

LONGEST_NAME = 60


def taught_cards() -> list[Card]:
    return [_decoded(text) for (text,) in query("SELECT card FROM models ORDER BY name")]


def taught_card(name: str) -> Card | None:
    return next((_decoded(text) for (text,) in query("SELECT card FROM models WHERE name = ?", name)), None)


def _decoded(text: str) -> Card:
    return msgspec.json.decode(text, type=Card)


def check_name(name: str, replace: bool) -> None:
    if not (0 < len(name) <= LONGEST_NAME and name.isprintable() and name == name.strip()):
        raise FreshError(f"A model's name needs 1 to {LONGEST_NAME} characters, with no space at either end.")
    if {"/", "\\"} & set(name):
        raise FreshError("A model's name cannot hold a slash.")
    if name in [card.name for card in shipped_cards()]:
        raise FreshError(f"{name!r} is a model that comes with Fresh. Choose another name.")
    if not replace and name in [card.name for card in taught_cards()]:
        raise _taken(name)


def save_model(card: Card, weights: Tensors, validation: Predictions, replace: bool) -> None:
    save_weights(card.weights_path, weights)
    save_predictions(card, OWN_SET, validation)
    with transaction() as store:
        earlier = store.execute("SELECT card FROM models WHERE name = ?", [card.name]).fetchone()
        if earlier and not replace:  # Someone took the name while this model was being taught.
            _remove_files(card)
            raise _taken(card.name)
        store.execute("REPLACE INTO models VALUES (?, ?)", [card.name, msgspec.json.encode(card).decode()])
    if earlier:
        _remove_files(_decoded(earlier[0]))


def delete_model(name: str) -> None:
    with transaction() as store:
        rows = store.execute("DELETE FROM models WHERE name = ? RETURNING card", [name]).fetchall()
    if not rows:
        raise FreshError(f"No taught model is named {name!r}.")
    _remove_files(_decoded(rows[0][0]))


def _remove_files(card: Card) -> None:
    for path in (card.weights_path, predictions_path(card, OWN_SET)):
        path.unlink(missing_ok=True)


def _taken(name: str) -> FreshError:
    return FreshError(f"A model named {name!r} already exists. Choose another name, or ask to replace it.")
