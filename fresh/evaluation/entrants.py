"""The models in a comparison, ours and the user's, narrowed to the photos that they share."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from fresh.costs.rules import most_likely
from fresh.errors import FreshError
from fresh.evaluation.metrics import Scores, confusion
from fresh.evaluation.stored import EVALUATION_SETS, Predictions, load_predictions, predictions_path
from fresh.grades import GRADES
from fresh.models.catalogue import Card, cards

DEFAULT_SET = "grouped"


@dataclass(frozen=True, eq=False)
class Entrant:
    """One model's answers on n photos."""

    name: str
    title: str
    classes: tuple[str, ...]
    files: np.ndarray  # (n,) text; empty text where an upload names none
    actual: np.ndarray  # (n,)
    groups: np.ndarray  # (n,) any labels
    statuses: np.ndarray  # (n,)
    probabilities: np.ndarray  # (n, classes)
    labels_only: bool = False  # The file gave a predicted class, which stands here as a probability of 1.
    own_photos: bool = False  # Not the photos of the evaluation set.

    def __post_init__(self) -> None:
        # Column by column in memory, as the rules read them.
        object.__setattr__(self, "probabilities", np.asfortranarray(self.probabilities))

    def __len__(self) -> int:
        return len(self.actual)

    @cached_property
    def likeliest(self) -> np.ndarray:
        return most_likely(self.probabilities)

    @cached_property
    def doubtful(self) -> np.ndarray:
        """(n,) true for unfamiliar and refused photos."""
        return self.statuses != "ok"

    @cached_property
    def group_indices(self) -> np.ndarray:
        return np.unique(self.groups, return_inverse=True)[1]

    @cached_property
    def scores(self) -> Scores:
        """Of the likeliest class."""
        return Scores(confusion(self.actual, self.likeliest, len(self.classes), len(self.classes)))

    @cached_property
    def row_of_photo(self) -> dict[str, int]:
        """By file name alone, because users' folders differ from ours."""
        names = (file.replace("\\", "/").rpartition("/")[2].casefold() for file in self.files.tolist())
        return {name: row for row, name in enumerate(names)}

    def rows(self, rows: Sequence[int]) -> "Entrant":
        fields = ("files", "actual", "groups", "statuses", "probabilities")
        return replace(self, **{field: getattr(self, field)[list(rows)] for field in fields})


def sets_of(card: Card) -> list[str]:
    return [name for name in EVALUATION_SETS if predictions_path(card.name, name).exists()]


def meat_sets() -> list[str]:
    """The sets on which some model of the three grades has predictions."""
    found = {name for card in cards() if tuple(card.classes) == GRADES for name in sets_of(card)}
    return [name for name in EVALUATION_SETS if name in found]


def stored_entrant(card: Card, set_name: str) -> Entrant:
    return _entrant(card.name, card.title, load_predictions(card.name, set_name))


def stored_entrants(set_name: str, classes: tuple[str, ...] = GRADES) -> tuple[Entrant, ...]:
    chosen = [card for card in cards() if tuple(card.classes) == classes and set_name in sets_of(card)]
    if not chosen:
        raise FreshError(f"No model has stored predictions on {set_name!r}. Run `fresh evaluate`.")
    return tuple(stored_entrant(card, set_name) for card in chosen)


def partial_entrants(entrants: Sequence[Entrant]) -> list[Entrant]:
    """Those scored on only part of the set, such as one fold."""
    return [entrant for entrant in entrants if len(entrant) < max(map(len, entrants))]


@lru_cache(maxsize=16)
def line_up(ours: tuple[Entrant, ...], upload: Entrant | None = None) -> tuple[Entrant, ...]:
    """Row for row on the photos that all share. An upload about other photos joins as it is."""
    if upload is None:
        return _on_shared_photos(ours)
    if not _about_the_same_photos(upload, max(ours, key=len)):
        return (*_on_shared_photos(ours), upload)
    *ours_shared, theirs = _on_shared_photos((*ours, upload))
    return (*ours_shared, replace(theirs, groups=ours_shared[0].groups, own_photos=False))


@lru_cache(maxsize=64)
def _entrant(name: str, title: str, stored: Predictions) -> Entrant:
    photos = stored.files, stored.actual, stored.groups
    return Entrant(name, title, stored.classes, *photos, stored.statuses, stored.probabilities)


def _on_shared_photos(entrants: tuple[Entrant, ...]) -> tuple[Entrant, ...]:
    first = entrants[0]
    if all(np.array_equal(first.files, entrant.files) for entrant in entrants):
        return entrants
    shared = [name for name in first.row_of_photo if all(name in other.row_of_photo for other in entrants)]
    if not shared:
        raise FreshError("These models have no photo in common, so they cannot be compared.")
    return tuple(entrant.rows([entrant.row_of_photo[name] for name in shared]) for entrant in entrants)


def _about_the_same_photos(upload: Entrant, ours: Entrant) -> bool:
    """One's photos are all among the other's, each named once and with the same actual grade."""
    shared = upload.row_of_photo.keys() & ours.row_of_photo.keys()
    return (
        len(upload.row_of_photo) == len(upload)
        and len(shared) == min(len(upload), len(ours))
        and all(
            upload.actual[upload.row_of_photo[name]] == ours.actual[ours.row_of_photo[name]]
            for name in shared
        )
    )
