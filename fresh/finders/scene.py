"""Names the food in a photo, by the prompts that its SigLIP 2 embedding is most like."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from scipy.special import softmax

from fresh.finders.base import Detection, Detections
from fresh.foods import FOODS, REFUSED_KINDS, Kind
from fresh.photos.crops import Crop, item_mask
from fresh.photos.intake import Photo
from fresh.runtime.heads import unit
from fresh.runtime.inference import Runtime
from fresh.runtime.siglip import LOGIT_SCALE, Patches
from fresh.runtime.weights import Tensors, part

KINDS = FOODS | {kind.value: kind for kind in REFUSED_KINDS}
# Pale pork with its skin passes for chicken, so the bar is low. Beef and lamb must not lead it by much.
LEAST_PORK, PORK_TO_OTHER_RED = 0.03, 0.4


@dataclass(frozen=True, eq=False)
class Naming:
    chances: dict[str, float]  # Of each food and each refused kind, likeliest first.
    embedding: np.ndarray  # Of length one. Photos of unrelated things are at about right angles.

    @property
    def food(self) -> str | None:
        """None for a photo that is refused."""
        return None if self.kind in REFUSED_KINDS else self._likeliest

    @property
    def kind(self) -> Kind:
        return KINDS[self._likeliest]

    @property
    def chance(self) -> float:
        return self.chances[self._likeliest]

    @property
    def could_be_pork(self) -> bool:
        """Whether a model of pork may judge it, if that model also finds it familiar."""
        other_red = self.chances["beef"] + self.chances["lamb"]
        return self.chances["pork"] >= max(LEAST_PORK, PORK_TO_OTHER_RED * other_red)

    @property
    def _likeliest(self) -> str:
        return next(iter(self.chances))


def photo_patches(photo: Photo, runtime: Runtime) -> Patches:
    return _item_patches(photo, runtime) if isinstance(photo, Crop) else _frame_patches(photo, runtime)


@lru_cache(maxsize=64)  # Kept apart, so that a crate's items do not push out the windows that they share.
def _item_patches(crop: Crop, runtime: Runtime) -> Patches:
    return _frame_patches(crop.window, runtime).within(crop.mask)


@lru_cache(maxsize=16)  # Naming, freshness and the scale share this one pass.
def _frame_patches(photo: Photo, runtime: Runtime) -> Patches:
    return Patches(photo.pixels, runtime)


class SceneFinder:
    """The whole photo is the one item, and it is found if it is named as a fruit or vegetable."""

    def __init__(self, weights: Tensors, runtime: Runtime, held_out_fold: int | None = None) -> None:
        self.runtime, self._centre = runtime, weights["centre"]
        prompts = part(weights, "prompts")
        self._names = list(prompts)
        self._prompts = np.concatenate(list(prompts.values()))
        self._owners = np.repeat(np.arange(len(prompts)), [len(each) for each in prompts.values()])
        self._priors = np.concatenate([weights[f"priors.{name}"] for name in prompts])[self._owners]

    def name(self, photo: Photo) -> Naming:
        embedding = photo_patches(photo, self.runtime).embedding
        chances = np.bincount(self._owners, softmax(LOGIT_SCALE * self._prompts @ embedding + self._priors))
        ranked = {self._names[row]: float(chances[row]) for row in np.argsort(-chances)}
        return Naming(ranked, unit(embedding - self._centre))

    def find(self, photo: Photo) -> Detections:
        naming, frame = self.name(photo), item_mask(photo)
        return Detections(
            [Detection(frame, naming.embedding)], naming.kind is Kind.PRODUCE, frame, naming.embedding
        )
