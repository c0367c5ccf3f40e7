"""Taught models. One exists once its card is in the database, which happens after its files are whole."""

from pathlib import Path

import msgspec

from fresh.cards import Card, built_in_cards
from fresh.errors import FreshError
from fresh.files import replacing
from fresh.predictions import OWN_SET, Predictions, predictions_path, save_predictions
from fresh.runtime.weights import Tensors, save_weights
from fresh.store.database import query, transaction
from fresh.subjects import SUBJECTS

LONGEST_NAME = 60
_CARD = "CAST(card AS BLOB)"  # As text, one that is no longer UTF-8 would fail the whole query.


def taught_cards() -> list[Card]:
    """Those that can be read. One damaged card hides no other."""
    return [card for card in _stored().values() if card]


def damaged_models() -> list[str]:
    return [name for name, card in _stored().items() if card is None]


def taught_card(name: str) -> Card | None:
    for (text,) in query(f"SELECT {_CARD} FROM models WHERE name = ?", name):
        if card := _decoded(text):
            return card
        raise FreshError(f"The stored model {name!r} is damaged. Delete it, and teach it again.")
    return None


def check_name(name: str, replace: bool) -> None:
    if not (0 < len(name) <= LONGEST_NAME and name.isprintable() and name == name.strip()):
        raise FreshError(f"A model's name needs 1 to {LONGEST_NAME} characters, with no space at either end.")
    if {"/", "\\"} & set(name):
        raise FreshError("A model's name cannot hold a slash.")
    if name in [card.name for card in built_in_cards()]:
        raise FreshError(f"{name!r} is a model that comes with Fresh. Choose another name.")
    if not replace and name in _stored():
        raise _taken(name)


def save_model(
    card: Card, weights: Tensors, validation: Predictions | None, replace: bool, network: bytes = b""
) -> None:
    """`network` is an added model's ONNX file. Only such a model may lack a `validation`."""
    with transaction():  # Makes the private folder, and finds an unusable store before any file is written.
        pass
    try:
        save_weights(card.weights_path, weights)
        if validation:
            save_predictions(card, OWN_SET, validation)
        if network:
            with replacing(card.network_path) as draft:
                draft.write_bytes(network)
        for path in filter(Path.exists, _files(card)):
            path.chmod(0o600)
        with transaction() as store:
            earlier = store.execute(f"SELECT {_CARD} FROM models WHERE name = ?", [card.name]).fetchone()
            if earlier and not replace:  # Someone took the name while this model was being taught.
                raise _taken(card.name)
            store.execute(
                "REPLACE INTO models VALUES (?, ?)", [card.name, msgspec.json.encode(card).decode()]
            )
    except FreshError:
        _remove_files(card)
        raise
    if earlier:
        _remove_files(_decoded(earlier[0]))


def delete_model(name: str) -> None:
    """With its checks, its taps and its links from products."""
    with transaction() as store:
        if not (row := store.execute(f"SELECT {_CARD} FROM models WHERE name = ?", [name]).fetchone()):
            raise FreshError(f"No taught model is named {name!r}.")
        store.execute("DELETE FROM models WHERE name = ?", [name])
        store.execute("DELETE FROM checks WHERE model = ?", [name])
        store.execute("DELETE FROM taps WHERE model = ?", [name])
        store.execute("UPDATE products SET model = NULL WHERE model = ?", [name])
    _remove_files(_decoded(row[0]))


def _stored() -> dict[str, Card | None]:
    return {name: _decoded(text) for name, text in query(f"SELECT name, {_CARD} FROM models ORDER BY name")}


def _decoded(text: bytes) -> Card | None:
    try:
        card = msgspec.json.decode(text, type=Card)
    except msgspec.DecodeError, UnicodeError:
        return None
    return card if card.subject in SUBJECTS and card.stored_as else None


def _files(card: Card) -> list[Path]:
    return [card.weights_path, predictions_path(card, OWN_SET), card.network_path]


def _remove_files(card: Card | None) -> None:
    for path in _files(card) if card else ():
        path.unlink(missing_ok=True)


def _taken(name: str) -> FreshError:
    return FreshError(f"A model named {name!r} already exists. Choose another name, or ask to replace it.")
