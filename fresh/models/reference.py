"""Red meat against a few photos of the same product when fresh: how much of their redness has it kept?

No fixed scale can work, because spoiled beef is redder than fresh pork.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from fresh.explain.game import Game
from fresh.finders.base import Detection, Detections
from fresh.finders.familiarity import CROWDED, MOST_PIECES
from fresh.models.base import Model, Piece
from fresh.models.logits import to_log_odds
from fresh.models.regions import MASKS, cut_regions
from fresh.models.whole import placed_labels
from fresh.photos.crops import Crop
from fresh.photos.intake import Photo
from fresh.photos.light import GREY, GROUND, WHITE, at_mid_grey, light_of
from fresh.photos.pieces import CloseUp
from fresh.photos.regions import to_lab
from fresh.runtime.weights import Tensors

LEAN_SHARE = 0.6  # The darker part of the meat. The rest may be fat or shine.
LEAST_KEPT_ON_SALE = 0.8
# Whatever the reference, nothing this grey goes on sale: see `bloom`. No spoiled training photo reaches it.
LEAST_BLOOM = 10.0
YELLOW_IN_BLOOM, YELLOW_AS_RED = 0.3, 0.4  # The second is what a warmer light adds to a*, for each b*.
WHITE_AS_RED, FAT_PINK = 0.75, 3  # What a redder white adds to it, beyond the pink that fat may have.
LOWEST_REFERENCE = 0.875  # Of the middle one, so that one dull photo does not set the standard.
REDDEST = 1.6  # Times the reddest reference.
# How far the light may be from the references', beyond half their own spread: WHITE, GROUND and GREY.
LIGHT_ROOM = np.array([15, 12, 12, 12, 5, 5, 4])
DULL, MOST_DULL = 0.45, 0.15  # Under that share of the redness is dull, on this much more of the meat.
# A fixed scale from the share kept to the logits of spoiled and half-fresh. No store's photos calibrate it.
SCALE = (0, 0.6, 0.8, 1, 1.5), (5, 0, -5.5, -7, -8), (5, 2.5, -2, -2.8, -3.5)
UNDECIDED = 0.7  # Where the answer lies with everything hidden.

Kept = Callable[[np.ndarray], np.ndarray]  # (n, 3) Lab of the lean to (n,) shares.

OTHER_LIGHT = "The light differs from that of the fresh reference. Photograph it where the reference was."
OTHER_GROUND = "The ground differs from that of the fresh reference, so the light may too. Use the same one."
TOO_RED = "This is far redder than the reference: another product, or a reference that was not fresh."
PATCHY = "Part of it has lost its colour, although the rest has not."


@dataclass(frozen=True, eq=False)
class Colours:
    """A piece's pixels in Lab, and which of them are lean."""

    lab: np.ndarray  # (pixels, 3)
    is_lean: np.ndarray  # (pixels,)

    @classmethod
    def of(cls, piece: CloseUp) -> Colours:
        lab = to_lab(piece.pixels)[piece.mask]
        return cls(lab, lab[:, 0] <= np.quantile(lab[:, 0], LEAN_SHARE))

    @cached_property
    def lean(self) -> np.ndarray:
        return self.lab[self.is_lean].mean(axis=0)

    @cached_property
    def dull_share(self) -> float:
        """Of the meat that is neither fat nor in shadow, and far less red than its reddest parts."""
        lightness, redness = self.lab[:, 0], at_mid_grey(self.lab)
        flesh = (lightness > self.lean[0] / 2) & (lightness < self.lean[0] + 10)
        return float(np.mean(flesh & (redness < DULL * np.quantile(redness, 0.8))))


class ReferenceModel(Model):
    """Its weights are a row for each reference photo, as `measure` gives them."""

    grades_items = True

    def classify(self, photo: Photo, found: Detections) -> list[Piece]:
        whole, food = (photo.whole, np.any(photo.outlines, 0)) if isinstance(photo, Crop) else (photo, None)
        light = light_of(whole.pixels, found.food_mask if food is None else food)
        doubt = CROWDED if len(found.items) > MOST_PIECES else light_doubt(self.weights["light"], light)
        kept_of = partial(share_kept, self.weights["lean"], light - np.median(self.weights["light"], axis=0))
        return [self._piece(found, item, kept_of, doubt) for item in found.items[:MOST_PIECES]]

    def _piece(self, found: Detections, item: Detection, kept_of: Kept, doubt: str) -> Piece:
        piece = item.close_up
        assert piece
        colours = Colours.of(piece)
        if colours.lean[1] > REDDEST * self.weights["lean"][:, 1].max():
            doubt = doubt or TOO_RED
        (kept,) = kept_of(colours.lean[None])
        hold = ""
        if kept < LEAST_KEPT_ON_SALE:
            hold = (
                f"It has kept {np.floor(100 * max(kept, 0)):.0f}% of its fresh colour, "
                f"and nothing goes on sale under {LEAST_KEPT_ON_SALE:.0%}."
            )
        elif colours.dull_share > self.weights["dull"].max() + MOST_DULL:
            hold = PATCHY
        answer = Piece(
            item.mask,
            kept_log_odds(kept),
            *self.status(found, ""),
            partial(_game, piece, colours, kept_of),
            hold=hold if found.found else "",
            likeness=float(np.max(self.weights["embeddings"] @ item.embedding)),
            vouched=not doubt,
        )
        return answer.without_evidence(doubt) if doubt and found.found else answer


def measure(photo: Photo, found: Detections, item: Detection) -> Tensors:
    """What is stored of one reference photo."""
    assert item.close_up
    colours = Colours.of(item.close_up)
    return {
        "lean": colours.lean,
        "dull": np.array(colours.dull_share),
        "light": light_of(photo.pixels, found.food_mask),
        "embeddings": item.embedding,
    }


def bloom(lean: np.ndarray) -> np.ndarray:
    """How red (..., 3) Lab colours are, at one exposure. Browning and warm light both add yellow instead."""
    return at_mid_grey(lean - YELLOW_IN_BLOOM * lean[..., 2:] * (0, 1, 0))


def share_kept(references: np.ndarray, light_change: np.ndarray, lean: np.ndarray) -> np.ndarray:
    """(n,) for (n, 3) Lab. What a redder, warmer or brighter light could have added is taken off first."""
    lean = lean - (0, max(light_change[GREY], 0), 0)
    lightness, redness, yellowness = lean.T
    brightest, _, yellowest = references.max(axis=0)
    redness = redness - YELLOW_AS_RED * np.maximum(yellowness - yellowest, 0)
    redness = redness / np.maximum((lightness + 16) / (brightest + 16), 1)
    fresh = max(references[:, 1].min(), LOWEST_REFERENCE * np.median(references[:, 1]))
    # The white may be the meat's own fat, so it counts only against the floor.
    floor = bloom(lean - (0, WHITE_AS_RED * max(light_change[WHITE][1] - FAT_PINK, 0), 0)) / LEAST_BLOOM
    return np.minimum(redness / fresh, LEAST_KEPT_ON_SALE * floor)


def kept_log_odds(kept: np.ndarray) -> np.ndarray:
    shares, *logits = SCALE
    return to_log_odds(np.stack([np.interp(kept, shares, each) for each in logits], axis=-1))


def light_doubt(references: np.ndarray, light: np.ndarray) -> str:
    """A ground counts only where it shows in the photo and in every reference."""
    room = LIGHT_ROOM + np.ptp(references, axis=0) / 2
    differs = (light > references.max(axis=0) + room) | (light < references.min(axis=0) - room)
    if differs[WHITE].any() or differs[GREY]:
        return OTHER_LIGHT
    return OTHER_GROUND if differs[GROUND].any() else ""


def _game(piece: CloseUp, colours: Colours, kept_of: Kept) -> Game:
    """The colour is that of the lean which shows, and the answer fades as lean is hidden."""
    labels = cut_regions(piece)
    regions = labels[piece.mask][colours.is_lean]
    # Slivers belong to no region. Their lean is shared among all, so that hiding nothing gives the answer.
    count, lab = labels.max() + 1, np.column_stack([colours.lab[colours.is_lean], np.ones(len(regions))])
    sums = np.column_stack([np.bincount(regions + 1, channel, count + 1) for channel in lab.T])
    sums = sums[1:] + sums[0] / count

    def play(masks: np.ndarray) -> np.ndarray:
        shown = masks @ sums
        kept = kept_of(shown[:, :3] / np.maximum(shown[:, 3:], 1e-9))
        return kept_log_odds(UNDECIDED + (kept - UNDECIDED) * shown[:, 3] / len(regions))

    return Game(placed_labels(labels, piece.outline.shape, piece.box), play, budget=MASKS, batch=MASKS)
