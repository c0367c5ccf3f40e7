"""Whether meat is like that which the models learned from and, if not, why not."""

import numpy as np

from fresh.data.sets import Entry, photos_of
from fresh.models.finder import Survey, finder_weights
from fresh.models.head import fold_name, part
from fresh.photos.pieces import LOOKS

MOST_PIECES = 12
CROWDED = f"There are more than {MOST_PIECES} pieces. Photograph fewer at a time."
UNLIKE = "This is unlike the meat that the model learned from: perhaps another animal or cut."
UNEVEN = "One part looks spoiled, although the rest does not. The explanation for spoiled shows where."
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
    def __init__(self, held_out_fold: int | None) -> None:
        weights = finder_weights()
        self._limits = part(weights, fold_name(held_out_fold))
        self._pieces, self._scenes = (
            weights[f"{bank}.embeddings"][weights[f"{bank}.folds"] != held_out_fold]
            for bank in ("pieces", "scenes")
        )

    def piece_doubt(self, found: Survey, piece: int) -> str:
        if len(found.pieces) > MOST_PIECES:
            return CROWDED
        if doubt := look_doubt(found.pieces[piece].looks, self._limits["looks"]):
            return doubt
        if np.max(self._pieces @ found.piece_embeddings[piece]) < self._limits["piece_likeness"]:
            return self.why_unlike(found.pieces[piece].looks)
        return ""

    def why_unlike(self, looks: np.ndarray) -> str:
        """A photo that is nearly too blurred is the likelier cause than another animal."""
        sharpness = LOOKS.index("sharpness")
        return BLURRED if looks[sharpness] < 2 * self._limits["looks"][0, sharpness] else UNLIKE

    def scene_doubt(self, found: Survey) -> str:
        """For models that read the whole frame, and so know only the training photos' own setting."""
        if len(found.pieces) > 1:
            return "There are several pieces, and this model grades only the photo as a whole."
        if doubt := self.piece_doubt(found, 0):
            return doubt
        if np.max(self._scenes @ found.scene_embedding) < self._limits["scene_likeness"]:
            return "This model reads the whole photo, and the setting is unlike those it learned from."
        return ""


def look_doubt(looks: np.ndarray, limits: np.ndarray) -> str:
    """`limits` is (2, LOOKS): the lowest and the highest."""
    for look, upper, message in _LOOK_DOUBTS:
        value, (lowest, highest) = looks[LOOKS.index(look)], limits[:, LOOKS.index(look)]
        if value > highest if upper else value < lowest:
            return message
    return ""


def most_similar(scene_embedding: np.ndarray, count: int) -> list[tuple[Entry, float]]:
    """The closest training photos, each with its cosine similarity."""
    likeness = finder_weights()["scenes.embeddings"] @ scene_embedding
    photos = photos_of("meat", "train")
    return [(photos[row], float(likeness[row])) for row in np.argsort(-likeness)[:count]]
