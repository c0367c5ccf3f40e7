"""Whether meat is like that which the models learned from and, if not, why not."""

from dataclasses import replace

import numpy as np

from fresh.data.sets import Entry, photos_of
from fresh.finders.base import Detection, Detections
from fresh.photos.pieces import LOOKS
from fresh.runtime.weights import Tensors, fold_name, part
from fresh.subjects import MEAT

MOST_PIECES = 12
CROWDED = f"There are more than {MOST_PIECES} pieces. Photograph fewer at a time."
UNLIKE = "This is unlike the meat that the model learned from: perhaps another animal or cut."
BLURRED = "The meat looks blurred, or smoother than any the model learned from."
# The first that applies is given. Each is (look, whether it is the upper limit, message).
_LOOK_DOUBTS = (
    ("size", False, "The meat is too small in the picture. Move closer, or use a larger photo."),
    ("lightness", False, "The meat is darker than any the model learned from. Add light."),
    ("lightness", True, "The meat is brighter than any the model learned from. Avoid glare and flash."),
    ("sharpness", False, BLURRED),
    *(
        (look, upper, "The colour is unlike any the model learned from: another meat, or coloured light.")
        for look in ("redness", "yellowness")
        for upper in (False, True)
    ),
)


class Familiarity:
    def __init__(self, weights: Tensors, held_out_fold: int | None) -> None:
        self._limits = part(weights, fold_name(held_out_fold))
        self._pieces, self._scenes = (
            weights[f"{bank}.embeddings"][weights[f"{bank}.folds"] != held_out_fold]
            for bank in ("pieces", "scenes")
        )

    def judged(self, item: Detection, pieces: int) -> Detection:
        """The item with its doubt, as one of so many pieces."""
        sharpness = LOOKS.index("sharpness")
        item = replace(item, soft_focus=bool(item.looks[sharpness] < 2 * self._limits["looks"][0, sharpness]))
        doubt = CROWDED if pieces > MOST_PIECES else look_doubt(item.looks, self._limits["looks"])
        unlike = np.max(self._pieces @ item.embedding) < self._limits["piece_likeness"]
        return replace(item, doubt=doubt or (why_unlike(item) if unlike else ""))

    def scene_doubt(self, found: Detections) -> str:
        if len(found.items) > 1:
            return "There are several pieces, and this model grades only the photo as a whole."
        if doubt := found.items[0].doubt:
            return doubt
        if np.max(self._scenes @ found.scene_embedding) < self._limits["scene_likeness"]:
            return "This model reads the whole photo, and the setting is unlike those it learned from."
        return ""


def why_unlike(item: Detection) -> str:
    """A photo that is nearly too blurred is the likelier cause than another animal."""
    return BLURRED if item.soft_focus else UNLIKE


def look_doubt(looks: np.ndarray, limits: np.ndarray) -> str:
    """`limits` is (2, LOOKS): the lowest and the highest."""
    for look, upper, message in _LOOK_DOUBTS:
        value, (lowest, highest) = looks[LOOKS.index(look)], limits[:, LOOKS.index(look)]
        if value > highest if upper else value < lowest:
            return message
    return ""


def most_similar(weights: Tensors, scene_embedding: np.ndarray, count: int) -> list[tuple[Entry, float]]:
    """The closest training photos, each with its cosine similarity."""
    likeness = weights["scenes.embeddings"] @ scene_embedding
    photos = photos_of(MEAT.photo_set, "train")
    return [(photos[row], float(likeness[row])) for row in np.argsort(-likeness)[:count]]
