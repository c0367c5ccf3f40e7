"""An explanation as files."""

from collections.abc import Sequence
from itertools import count
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from fresh.explain.engine import Evidence
from fresh.explain.overlays import Canvas
from fresh.photos.pixels import to_png

TITLE_HEIGHT = 56
GAP = 16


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
    """A PNG of equally sized pictures in a row, each under its title."""
    height, width = next(iter(panels.values())).shape[:2]
    sheet = Image.new("RGB", (len(panels) * (width + GAP) + GAP, TITLE_HEIGHT + height + GAP), "white")
    for column, (title, picture) in enumerate(panels.items()):
        left = GAP + column * (width + GAP)
        sheet.paste(Image.fromarray(picture), (left, TITLE_HEIGHT))
        ImageDraw.Draw(sheet).text((left, TITLE_HEIGHT / 2), title, "black", ImageFont.load_default(24), "lm")
    return to_png(np.asarray(sheet))
