"""Reads an explanation out in plain words, and says when it is weak."""

from dataclasses import dataclass

import numpy as np
from scipy import ndimage

from fresh.explain.engine import Evidence
from fresh.explain.overlays import strongest
from fresh.photos.pixels import resize
from fresh.photos.regions import region_means, to_lab

SLIGHT_LOG_ODDS = 0.5
LOW_AGREEMENT = 0.6
MOSTLY = 0.5
_NO_EVIDENCE = "No part of the photo speaks for or against {}."
_COLOUR_NAMES = {
    "red": (165, 70, 70),
    "dark red": (105, 50, 52),
    "pink": (190, 135, 130),
    "pale": (205, 190, 170),
    "orange": (225, 130, 35),
    "yellow": (215, 190, 60),
    "green": (90, 140, 45),
    "brown": (125, 88, 62),
    "grey": (130, 122, 118),
    "greenish": (115, 130, 95),
    "bluish": (105, 125, 165),
    "dark": (42, 38, 36),
}
_PLACES = (
    ("at upper left", "at the top", "at upper right"),
    ("on the left", "in the middle", "on the right"),
    ("at lower left", "at the bottom", "at lower right"),
)


@dataclass(frozen=True)
class Summary:
    sentence: str
    share_on_food: float  # Of all the evidence, for and against.
    agreement: float | None  # The correlation of LIME and SHAP, when the regions differ enough to have one.
    weakness: str  # Empty when there is none.


def summarise(pixels: np.ndarray, food: np.ndarray, evidence: Evidence) -> Summary:
    lime, shap = evidence.lime[: evidence.players], evidence.shap[: evidence.players]
    on_food = share_on_food(food, evidence)
    agreement = float(np.corrcoef(lime, shap)[0, 1]) if lime.std() and shap.std() else None
    return Summary(
        shap_sentence(pixels, evidence), on_food, agreement, _weakness(evidence, on_food, agreement)
    )


def lime_sentence(pixels: np.ndarray, evidence: Evidence, shown: int) -> str:
    """About the regions that LIME's overlay marks."""
    marked = strongest(np.abs(evidence.lime), shown)
    if not marked.any():
        return _NO_EVIDENCE.format(evidence.label)
    top = np.abs(evidence.lime).argmax()
    side = f"{'for' if evidence.lime[top] > 0 else 'against'} {evidence.label}"
    patch = _describe(pixels, evidence.segments == top)
    count, alike = marked.sum(), np.sum(marked & (evidence.lime * evidence.lime[top] > 0))
    if alike == 1:
        return f"The area that matters most is {patch}, and it speaks {side}."
    share = "The" if alike == count else f"{alike} of the"
    return f"{share} {count} areas that matter most speak {side}, above all {patch}."


def share_on_food(food: np.ndarray, evidence: Evidence) -> float:
    weights = np.abs(evidence.shap)
    return float(weights @ region_means(food[..., None], evidence.segments)[:, 0] / max(weights.sum(), 1e-9))


def shap_sentence(pixels: np.ndarray, evidence: Evidence) -> str:
    speaks_for = evidence.value >= evidence.base
    side = f"{'for' if speaks_for else 'against'} {evidence.label}"
    weights = (evidence.shap if speaks_for else -evidence.shap).clip(0)
    if not weights.any():
        return _NO_EVIDENCE.format(evidence.label)
    top = evidence.segments == weights.argmax()
    touching = np.unique(evidence.segments[ndimage.binary_dilation(top, iterations=2)])
    cluster = touching[weights[touching] >= weights.max() / 2]
    concentrated = weights[cluster].sum() > MOSTLY * weights.sum()
    patch = _describe(pixels, np.isin(evidence.segments, cluster) if concentrated else top)
    if concentrated:
        return f"Most of the evidence {side} lies in {patch}."
    return f"The evidence {side} is spread out, and strongest in {patch}."


def _describe(pixels: np.ndarray, mask: np.ndarray) -> str:
    colour = np.median(resize(pixels, mask.shape[1], mask.shape[0])[mask], axis=0)
    seen, *named = to_lab(np.array([[colour, *_COLOUR_NAMES.values()]]))[0]
    distances = np.linalg.norm(
        (named - seen) * (0.5, 1, 1), axis=1
    )  # Hue names a colour more than light does.
    row, column = (3 * np.divide(ndimage.center_of_mass(mask), mask.shape)).astype(int)
    return f"the {list(_COLOUR_NAMES)[distances.argmin()]} patch {_PLACES[row][column]}"


def _weakness(evidence: Evidence, on_food: float, agreement: float | None) -> str:
    if np.abs(evidence.shap).sum() < SLIGHT_LOG_ODDS:
        return "No region moves the answer much."
    if on_food < MOSTLY:
        return "Most of the evidence lies on the background, not on the food."
    if agreement is not None and agreement < LOW_AGREEMENT:
        return "LIME and SHAP disagree about which regions matter."
    if evidence.deletion is not None and evidence.deletion[0].mean() >= evidence.deletion[1].mean():
        return "Hiding the top regions lowers the score no faster than hiding random ones."
    return ""
