"""Pictures of the evidence, at the photo's own shape."""

import cv2
import numpy as np
from PIL import Image, ImageColor, ImageDraw, ImageFont

from fresh.photos.pixels import fit
from fresh.photos.regions import enlarge

SIDE = 720
# Apart for colour-blind users, from each other and from meat. Evidence against is hatched as well.
FOR, AGAINST = "#1E88E5", "#FFD21F"
SHOWN = 5
OPACITY = 0.6


class Canvas:
    """A photo with its segments, ready to be painted in several ways."""

    def __init__(self, pixels: np.ndarray, segments: np.ndarray) -> None:
        self.photo = fit(pixels, SIDE)
        self.segments = enlarge(segments, self.photo.shape)
        self._edges = (
            cv2.morphologyEx(self.segments.astype(np.uint8), cv2.MORPH_GRADIENT, np.ones((3, 3))) > 0
        )

    def lime(self, values: np.ndarray, shown: int = SHOWN, opacity: float = OPACITY) -> np.ndarray:
        """The strongest regions, for and against."""
        chosen = strongest(np.abs(values), shown)
        return self._tinted(self.photo, values, chosen * opacity, outlined=chosen)

    def shap(self, values: np.ndarray, opacity: float = OPACITY) -> np.ndarray:
        """Every region, as strongly as it counts, on a grey photo."""
        strength = np.abs(values) / max(np.abs(values).max(), 1e-9)
        grey = cv2.cvtColor(cv2.cvtColor(self.photo, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB)
        return self._tinted(grey, values, strength * min(1.0, 1.3 * opacity), outlined=values != 0)

    def top_regions(self, values: np.ndarray, shown: int = SHOWN) -> np.ndarray:
        """Only the regions that speak most for the class."""
        return self.without(~strongest(values, shown))

    def without(self, hidden: np.ndarray) -> np.ndarray:
        """The photo with the segments that `hidden` (n,) marks greyed out."""
        return np.where(hidden[self.segments][..., None], np.uint8(70), self.photo)

    def numbered(self, picture: np.ndarray, players: int) -> np.ndarray:
        image = Image.fromarray(np.where(self._edges[..., None], np.uint8(255), picture))
        for region in range(players):
            _write(image, _deepest(self.segments == region), str(region + 1))
        return np.asarray(image)

    def _tinted(
        self, ground: np.ndarray, values: np.ndarray, alpha: np.ndarray, outlined: np.ndarray
    ) -> np.ndarray:
        colours = np.array([ImageColor.getrgb(FOR if value > 0 else AGAINST) for value in values], np.uint8)
        hatched = (values < 0).take(self.segments) & _stripes(ground.shape)
        cover = np.where(hatched, 0, alpha.astype(np.float32).take(self.segments))
        picture = cv2.blendLinear(colours.take(self.segments, axis=0), ground, cover, 1 - cover)
        picture[self._edges & outlined.take(self.segments)] = 255
        return picture


def strongest(values: np.ndarray, count: int) -> np.ndarray:
    """(n,) booleans: the `count` largest values, of those above zero."""
    return (np.argsort(np.argsort(-values)) < count) & (values > 0)


def outlined(pixels: np.ndarray, pieces: list[tuple[np.ndarray, str, str]]) -> np.ndarray:
    """The photo with a line around each (mask, colour, tag)."""
    picture = fit(pixels, SIDE)
    masks = [enlarge(mask, picture.shape).astype(np.uint8) for mask, _, _ in pieces]
    for mask, (_, colour, _) in zip(masks, pieces, strict=True):
        contours, _ = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        for ink, width in (((255, 255, 255), 7), (ImageColor.getrgb(colour), 4)):
            cv2.drawContours(picture, contours, -1, ink, width, cv2.LINE_AA)
    image = Image.fromarray(picture)
    for mask, (_, _, tag) in zip(masks, pieces, strict=True):
        if tag:
            rows, columns = np.nonzero(mask)  # Above the piece, so that it hides no meat.
            _write(image, (int(columns.mean()), max(int(rows.min()) - 24, 24)), tag)
    return np.asarray(image)


def striped(pixels: np.ndarray, mask: np.ndarray, colour: str) -> np.ndarray:
    picture = outlined(pixels, [(mask, colour, "")]).copy()
    picture[(enlarge(mask, picture.shape) > 0) & _stripes(picture.shape)] = ImageColor.getrgb(colour)
    return picture


def shaded(picture: np.ndarray, mask: np.ndarray) -> np.ndarray:
    return np.where((enlarge(mask, picture.shape) > 0)[..., None], picture // 3, picture)


def _stripes(shape: tuple[int, ...]) -> np.ndarray:
    rows, columns = np.ogrid[: shape[0], : shape[1]]
    return (rows + columns) % 14 < 4


def _deepest(mask: np.ndarray) -> tuple[int, int]:
    depth = cv2.distanceTransform(np.pad(mask[::4, ::4].astype(np.uint8), 1), cv2.DIST_L2, 3)[1:-1, 1:-1]
    row, column = np.unravel_index(depth.argmax(), depth.shape)
    return 4 * int(column), 4 * int(row)


def _write(image: Image.Image, place: tuple[int, int], text: str) -> None:
    font = ImageFont.load_default(30)
    ImageDraw.Draw(image).text(place, text, "white", font, anchor="mm", stroke_width=3, stroke_fill="black")
