"""The models in a comparison, ours and the user's, narrowed to the photos that they share."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

import numpy as np

from fresh.cards import Card, shipped_cards
from fresh.costs.rules import most_likely
from fresh.data.sets import kind_of
from fresh.errors import FreshError
from fresh.evaluation.metrics import Scores, confusion
from fresh.grades import GRADES
from fresh.predictions import HELD, Predictions, load_predictions, sets_of
from fresh.subjects import DEFAULT_SUBJECTS, SUBJECTS, Subject, Task

DEFAULT_SET = "grouped"


@dataclass(frozen=True, eq=False)
class ModelPredictions:
    """One model's answers on n photos."""

    name: str
    title: str
    classes: tuple[str, ...]
    files: np.ndarray  # (n,) text; empty text where an upload names none
    actual: np.ndarray  # (n,)
    groups: np.ndarray  # (n,) any labels
    statuses: np.ndarray  # (n,)
    probabilities: np.ndarray  # (n, classes)
    subject: Subject = DEFAULT_SUBJECTS[Task.GRADE]  # Its guards hold for the live action.
    labels_only: bool = False  # The file gave a predicted class, which stands here as a probability of 1.
    own_photos: bool = False  # Not the photos of the evaluation set.
    sample_weights: np.ndarray | None = None  # These two as in `Predictions`.
    unseen_share: float = 0.0
    grades: Mapping[str, str] = field(default_factory=dict)  # What other classes than GRADES stand for.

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
        return (self.statuses != "ok") & (self.statuses != HELD)

    @cached_property
    def group_indices(self) -> np.ndarray:
        return np.unique(self.groups, return_inverse=True)[1]

    @cached_property
    def scores(self) -> Scores:
        """Of the likeliest class."""
        size = len(self.classes)
        return Scores(confusion(self.actual, self.likeliest, size, size, self.sample_weights))

    @cached_property
    def row_of_photo(self) -> dict[str, int]:
        """By file name alone, because users' folders differ from ours."""
        names = (file.replace("\\", "/").rpartition("/")[2].casefold() for file in self.files.tolist())
        return {name: row for row, name in enumerate(names)}

    def top_share(self, count: int) -> float:
        """How often the actual class is among the `count` likeliest."""
        among = (np.argsort(-self.probabilities)[:, :count] == self.actual[:, None]).any(axis=1)
        return float(np.average(among, weights=self.sample_weights))

    def rows(self, rows: Sequence[int]) -> ModelPredictions:
        fields = ("files", "actual", "groups", "statuses", "probabilities", "sample_weights")
        columns = {name: getattr(self, name) for name in fields}
        return replace(self, **{name: each[list(rows)] for name, each in columns.items() if each is not None})


def model_predictions(card: Card, set_name: str) -> ModelPredictions:
    """A model whose classes stand for grades enters with the grades."""
    return by_grade(titled(card, load_predictions(card, set_name)))


def titled(card: Card, stored: Predictions) -> ModelPredictions:
    """In the classes in which they were stored."""
    grades = tuple(card.grades.items()) if stored.classes == tuple(card.classes) else ()
    return _titled(card.name, card.title, card.about, stored, grades)


@lru_cache(maxsize=8)
def by_grade(predictions: ModelPredictions) -> ModelPredictions:
    """With the classes of a grade as one. Classes that stand for no grades stay."""
    if not predictions.grades:
        return predictions
    of_class = np.array([GRADES.index(predictions.grades.get(name, name)) for name in predictions.classes])
    chances = predictions.probabilities @ np.eye(len(GRADES))[of_class]
    return replace(
        predictions, classes=GRADES, actual=of_class[predictions.actual], probabilities=chances, grades={}
    )


def shipped_predictions(set_name: str) -> tuple[ModelPredictions, ...]:
    """The shipped models on a set."""
    return tuple(model_predictions(card, set_name) for card in shipped_cards() if set_name in sets_of(card))


def priced_subjects() -> dict[Subject, list[str]]:
    """The graded subjects that can be priced, each with the sets on which a shipped model has predictions."""
    scored = {name for card in shipped_cards() if card.graded for name in sets_of(card)}
    sets = {each: [name for name in each.evaluation_sets if name in scored] for each in SUBJECTS.values()}
    return {subject: names for subject, names in sets.items() if names}


def rivals(predictions: ModelPredictions, set_name: str) -> tuple[ModelPredictions, ...]:
    """Those on the same set, itself among them."""
    return shipped_predictions(set_name) or (predictions,)


def by_kind(predictions: ModelPredictions) -> ModelPredictions:
    """A produce model's answers with the varieties of a kind as one: an apple is an apple."""
    kind = dict(zip(predictions.actual.tolist(), map(kind_of, predictions.files), strict=True))
    kinds, of_class = np.unique(
        [kind[index] for index in range(len(predictions.classes))], return_inverse=True
    )
    chances = predictions.probabilities @ np.eye(len(kinds))[of_class]
    return replace(
        predictions, classes=tuple(kinds.tolist()), actual=of_class[predictions.actual], probabilities=chances
    )


def partial_predictions(compared: Sequence[ModelPredictions]) -> list[ModelPredictions]:
    """Those scored on only part of the set, such as one fold."""
    return [predictions for predictions in compared if len(predictions) < max(map(len, compared))]


@lru_cache(maxsize=16)
def line_up(
    ours: tuple[ModelPredictions, ...], upload: ModelPredictions | None = None
) -> tuple[ModelPredictions, ...]:
    """Row for row on the photos that all share. An upload about other photos joins as it is."""
    if upload is None:
        return _on_shared_photos(ours)
    if not _about_the_same_photos(upload, max(ours, key=len)):
        return (*_on_shared_photos(ours), upload)
    *ours_shared, theirs = _on_shared_photos((*ours, upload))
    return (*ours_shared, replace(theirs, groups=ours_shared[0].groups, own_photos=False))


@lru_cache(maxsize=64)
def _titled(
    name: str, title: str, subject: Subject, stored: Predictions, grades: tuple[tuple[str, str], ...]
) -> ModelPredictions:
    # Where a set names no look-alikes (−1), all the photos of a class are taken to be alike.
    groups = np.where(stored.groups < 0, -1 - stored.actual, stored.groups)
    photos = stored.files, stored.actual, groups, stored.statuses, stored.probabilities
    return ModelPredictions(
        name,
        title,
        stored.classes,
        *photos,
        subject,
        sample_weights=stored.sample_weights,
        unseen_share=stored.unseen_share,
        grades=dict(grades),
    )


def _on_shared_photos(compared: tuple[ModelPredictions, ...]) -> tuple[ModelPredictions, ...]:
    first = compared[0]
    if all(np.array_equal(first.files, predictions.files) for predictions in compared):
        return compared
    shared = [name for name in first.row_of_photo if all(name in other.row_of_photo for other in compared)]
    if not shared:
        raise FreshError("These models have no photo in common, so they cannot be compared.")
    return tuple(
        predictions.rows([predictions.row_of_photo[name] for name in shared]) for predictions in compared
    )


def _about_the_same_photos(upload: ModelPredictions, ours: ModelPredictions) -> bool:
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
