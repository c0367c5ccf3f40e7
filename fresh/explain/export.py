"""An explanation as files."""

import textwrap
from collections.abc import Sequence
from itertools import count
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from fresh.explain.engine import Evidence
from fresh.explain.overlays import Canvas
from fresh.photos.pixels import to_png

FONT_SIZE, LINE_HEIGHT, GAP, NARROWEST_COLUMN = 24, 30, 16, 160  # In pixels.


def save_explanation(folder: Path, pixels: np.ndarray, evidence: Evidence) -> None:
    canvas = Canvas(pixels, evidence.segments)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "lime.png").write_bytes(to_png(canvas.lime(evidence.lime)))
    (folder / "shap.png").write_bytes(to_png(canvas.shap(evidence.shap)))
    keys = ("segments", "lime", "shap", "label", "base", "value")
    np.savez_compressed(folder / "explanation.npz", **{key: getattr(evidence, key) for key in keys})


def folder_names(files: Sequence[Path]) -> list[str]:
    """Each file's stem, with -2, -3... where stems collide, also on disks that ignore letter case."""
    stems = [file.stem if file.stem.strip(".") else "photo" for file in files]
    reserved = {stem.casefold() for stem in stems}
    names: dict[str, str] = {}
    for stem in stems:
        numbered = (f"{stem}-{number}" for number in count(2))
        free = (name for name in numbered if name.casefold() not in reserved and name.casefold() not in names)
        name = next(free) if stem.casefold() in names else stem
        names[name.casefold()] = name
    return list(names.values())


def contact_sheet(panels: dict[str, np.ndarray]) -> bytes:
    """A PNG of equally sized pictures in a row, each under its title, which wraps to its width."""
    height, width = next(iter(panels.values())).shape[:2]
    font, column = ImageFont.load_default(FONT_SIZE), max(width, NARROWEST_COLUMN)
    titles = [_wrapped(title, font, column) for title in panels]
    top = 2 * GAP + LINE_HEIGHT * max(map(len, titles))
    sheet = Image.new("RGB", (len(panels) * (column + GAP) + GAP, top + height + GAP), "white")
    for place, (lines, picture) in enumerate(zip(titles, panels.values(), strict=True)):
        left = GAP + place * (column + GAP)
        sheet.paste(Image.fromarray(picture), (left, top))
        for row, line in enumerate(lines):
            ImageDraw.Draw(sheet).text((left, GAP + row * LINE_HEIGHT), line, "black", font)
    return to_png(np.asarray(sheet))


def _wrapped(title: str, font: ImageFont.FreeTypeFont | ImageFont.ImageFont, width: int) -> list[str]:
    tries = (textwrap.wrap(title, letters) for letters in range(len(title), 0, -1))
    return next(lines for lines in tries if all(font.getlength(line) <= width for line in lines))
