"""A picture's colours as sRGB, from its ICC profile, its `nclx` box or its EXIF, in that order."""

import io
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import pi_heif
from PIL import ExifTags, Image, ImageCms

Curve = Callable[[np.ndarray], np.ndarray]  # Stored values from 0 to 1, to light with paper white at 1.
Primaries = tuple[tuple[float, ...], ...]  # The x and y of red, green and blue.

SRGB: Primaries = ((0.64, 0.33), (0.30, 0.60), (0.15, 0.06))
ADOBE_RGB: Primaries = ((0.64, 0.33), (0.21, 0.71), (0.15, 0.06))
D65 = (0.3127, 0.3290)


@dataclass(frozen=True)
class ColourSpace:
    """One that a file names, without carrying a profile of it."""

    primaries: Primaries
    to_light: Curve


def colour_space(image: Image.Image, data: bytes) -> bytes | ColourSpace | None:
    """An ICC profile or a named space. None stands for sRGB."""
    if profile := image.info.get("icc_profile"):
        return profile
    exif = image.getexif()  # This decodes a PNG, whose faults must not be suppressed.
    # A name that cannot be read is no reason to refuse a whole picture.
    with suppress(ValueError, TypeError, KeyError, IndexError, SyntaxError, EOFError, RuntimeError, OSError):
        # Pillow keeps an AVIF's box to itself, but libheif reads the headers of both formats.
        nclx = pi_heif.open_heif(data).info.get("nclx_profile") if image.format in ("HEIF", "AVIF") else None
        return _from_nclx(nclx) if nclx else _from_exif(exif)
    return None


def to_srgb(image: Image.Image, space: bytes | ColourSpace | None) -> Image.Image:
    if isinstance(space, ColourSpace):
        light = space.to_light(np.arange(256) / 255)[np.asarray(image.convert("RGB"))]
        light = (light @ np.linalg.solve(_to_xyz(SRGB), _to_xyz(space.primaries)).T).clip(0, 1)
        stored = np.where(light <= 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055)
        return Image.fromarray((255 * stored).round().astype(np.uint8))
    if space:
        source = ImageCms.ImageCmsProfile(io.BytesIO(space))
        # Editors that change a photo's mode often leave its old profile behind.
        if source.profile.xcolor_space.strip() == {"L": "GRAY"}.get(image.mode, image.mode):
            transform = ImageCms.buildTransform(source, ImageCms.createProfile("sRGB"), image.mode, "RGB")
            return transform.apply(image)
    return image.convert("RGB")


def _from_nclx(nclx: dict) -> ColourSpace | None:
    primaries = tuple(
        tuple(round(nclx[f"color_primary_{colour}_{axis}"], 4) for axis in "xy")
        for colour in ("red", "green", "blue")
    )
    space = ColourSpace(
        primaries if np.any(primaries) else SRGB,  # libheif gives zeros for "unspecified".
        _CURVES.get(nclx["transfer_characteristics"], _srgb),
    )
    return None if space == ColourSpace(SRGB, _srgb) else space


def _from_exif(exif: Image.Exif) -> ColourSpace | None:
    """Cameras mark Adobe RGB as "uncalibrated" with the index R03, and some programs as 2."""
    stated = exif.get_ifd(ExifTags.IFD.Exif).get(ExifTags.Base.ColorSpace)
    if stated == 2 or (
        stated == 0xFFFF and exif.get_ifd(ExifTags.IFD.Interop).get(ExifTags.Interop.InteropIndex) == "R03"
    ):
        return ColourSpace(ADOBE_RGB, lambda stored: stored ** (563 / 256))
    return None


def _to_xyz(primaries: Primaries) -> np.ndarray:
    """(3, 3), scaled so that the picture's white is sRGB's."""
    *colours, white = ((x, y, 1 - x - y) for x, y in (*primaries, D65))
    return np.transpose(colours) * np.linalg.solve(np.transpose(colours), white) / D65[1]


def _srgb(stored: np.ndarray) -> np.ndarray:
    return np.where(stored <= 0.04045, stored / 12.92, ((stored + 0.055) / 1.055) ** 2.4)


def _pq(stored: np.ndarray) -> np.ndarray:
    """Paper white is 203 of 10,000 cd/m²."""
    root = stored ** (32 / 2523)
    return ((root - 107 / 128).clip(0) / (2413 / 128 - 299 / 16 * root)) ** (8192 / 1305) * 10_000 / 203


def _hlg(stored: np.ndarray) -> np.ndarray:
    """Paper white is stored as 0.75."""
    bright = (np.exp((stored - 0.55991073) / 0.17883277) + 0.28466892) / 12
    return np.where(stored <= 0.5, stored**2 / 3, bright) / 0.26496256


# By their numbers in ITU-T H.273. The rest, BT.709's among them, are near enough to sRGB's.
_CURVES: dict[int, Curve] = {
    4: lambda stored: stored**2.2,
    5: lambda stored: stored**2.8,
    8: lambda stored: stored,
    16: _pq,
    18: _hlg,
}
