"""The models in a comparison, ours and the user's, narrowed to the photos that they share."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from fresh.costs.rules import most_likely
from fresh.data.sets import kind_of
from fresh.errors import FreshError
from fresh.evaluation.metrics import Scores, confusion
from fresh.evaluation.stored import Predictions, load_predictions, sets_of
from fresh.grades import GRADES
from fresh.models.catalogue import Card, shipped_cards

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

    def top_share(self, count: int) -> float:
        """How often the actual class is among the `count` likeliest."""
        return float(
            np.mean((np.argsort(-self.probabilities)[:, :count] == self.actual[:, None]).any(axis=1))
        )

    def rows(self, rows: Sequence[int]) -> "Entrant":
        fields = ("files", "actual", "groups", "statuses", "probabilities")
        return replace(self, **{field: getattr(self, field)[list(rows)] for field in fields})


def stored_entrant(card: Card, set_name: str) -> Entrant:
    """A model whose classes stand for grades enters with the grades."""
    entrant = _entrant(card.name, card.title, load_predictions(card, set_name))
    if not card.grades:
        return entrant
    actual, chances = (
        card.grade_matrix.argmax(axis=1)[entrant.actual],
        entrant.probabilities @ card.grade_matrix,
    )
    return replace(entrant, classes=GRADES, actual=actual, probabilities=chances)


def stored_entrants(set_name: str) -> tuple[Entrant, ...]:
    """The shipped models on a set."""
    return tuple(stored_entrant(card, set_name) for card in shipped_cards() if set_name in sets_of(card))


def rivals(entrant: Entrant, set_name: str) -> tuple[Entrant, ...]:
    """Those on the same set, itself among them."""
    return stored_entrants(set_name) or (entrant,)


def by_kind(entrant: Entrant) -> Entrant:
    """A produce model's answers with the varieties of a kind as one: an apple is an apple."""
    kind = dict(zip(entrant.actual.tolist(), map(kind_of, entrant.files), strict=True))
    kinds, of_class = np.unique([kind[index] for index in range(len(entrant.classes))], return_inverse=True)
    chances = entrant.probabilities @ np.eye(len(kinds))[of_class]
    return replace(
        entrant, classes=tuple(kinds.tolist()), actual=of_class[entrant.actual], probabilities=chances
    )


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
