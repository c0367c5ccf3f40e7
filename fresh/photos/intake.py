"""The one way in for a photo: bytes to an upright sRGB picture."""

import hashlib
import io
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pi_heif
from PIL import Image, ImageCms, ImageFile, ImageOps, UnidentifiedImageError

from fresh.errors import FreshError
from fresh.photos.formats import FORMATS

MAX_BYTES = 100 * 2**20
MAX_PIXELS = 250_000_000
MIN_SIDE = 32
MAX_ASPECT = 10
WORKING_SIDE = 1024
TRANSPARENT_GROUND = (255, 255, 255, 255)

pi_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
Image.MAX_IMAGE_PIXELS = MAX_PIXELS  # Pillow's own limit is below a 200-megapixel phone photo.


class PhotoError(FreshError):
    """A file that cannot be read as a photo."""


@dataclass(frozen=True)
class Photo:
    """Two photos are equal, and share cached results, when their files are."""

    name: str = field(compare=False)
    checksum: str  # SHA-256 of the file
    pixels: np.ndarray = field(
        compare=False
    )  # (height, width, 3) uint8 sRGB, upright, at most WORKING_SIDE a side


def open_photo(path: str | Path) -> Photo:
    return read_photo(read_file(path), str(path))


def read_file(path: str | Path, size: int = MAX_BYTES + 1) -> bytes:
    """By default, no more of it than shows that it is too large."""
    try:
        with Path(path).open("rb") as file:
            return file.read(size)
    except OSError as error:
        raise PhotoError(f"{path} cannot be opened: {error.strerror}.") from error


def read_photo(data: bytes, name: str = "photo") -> Photo:
    if not data:
        raise PhotoError(f"{name} is empty. Save or take the photo again.")
    if len(data) > MAX_BYTES:
        raise PhotoError(f"{name} is over {MAX_BYTES // 2**20} MB. Save it as a JPEG.")
    try:
        with io.BytesIO(data) as file, Image.open(file, formats=FORMATS) as opened:
            # A JPEG that ends with its headers has one whole picture in it: the camera's preview.
            image = _preview(opened) if opened.format == "JPEG" and file.tell() == len(data) else opened
            _check_size(image, name)
            pixels = _upright_srgb(image)
    except UnidentifiedImageError as error:
        raise PhotoError(f"{name} is not a photo. Use JPEG, HEIC, PNG, WebP, AVIF or TIFF.") from error
    except Image.DecompressionBombError as error:
        raise _too_large(name) from error
    except (
        OSError,
        ValueError,
        SyntaxError,
        EOFError,
        RuntimeError,
        TypeError,
        ImageCms.PyCMSError,
    ) as error:
        raise PhotoError(
            f"{name} is damaged or cut short ({error}). Save or take the photo again."
        ) from error
    return Photo(name, hashlib.sha256(data).hexdigest(), pixels)


def _preview(image: ImageFile.ImageFile) -> Image.Image:
    preview = next(iter(image.get_child_images()), image)
    preview.info = image.info
    return preview


def _too_large(name: str) -> PhotoError:
    return PhotoError(f"{name} has over {MAX_PIXELS // 10**6} megapixels. Save a smaller copy.")


def _check_size(image: Image.Image, name: str) -> None:
    size = f"{image.width}×{image.height} pixels"
    if image.width * image.height > MAX_PIXELS:
        raise _too_large(name)
    if min(image.size) < MIN_SIDE:
        raise PhotoError(f"{name} is too small to judge ({size}). Use at least {MIN_SIDE} a side.")
    if max(image.size) > MAX_ASPECT * min(image.size):
        raise PhotoError(f"{name} is too narrow to judge ({size}). Use an ordinary photo.")


def _upright_srgb(image: Image.Image) -> np.ndarray:
    profile = image.info.get("icc_profile")
    shrink = min(1.0, WORKING_SIDE / max(image.size))
    image.draft(
        None, (round(image.width * shrink), round(image.height * shrink))
    )  # JPEG decodes at 1/2 to 1/8.
    ImageOps.exif_transpose(image, in_place=True)
    image = _eight_bit(image)
    image.thumbnail((WORKING_SIDE, WORKING_SIDE), Image.Resampling.BICUBIC)

    alpha = image.getchannel("A") if image.mode in ("RGBA", "LA") else None
    image = _to_srgb(image.convert(image.mode[:-1]) if alpha else image, profile)
    if alpha:
        image.putalpha(alpha)
        image = Image.alpha_composite(Image.new("RGBA", image.size, TRANSPARENT_GROUND), image).convert("RGB")
    return np.asarray(image)


def _eight_bit(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # Pillow would clip 16-bit grey to white.
        return Image.fromarray((np.asarray(image) >> 8).clip(0, 255).astype(np.uint8))
    if image.mode in ("RGBA", "LA", "CMYK"):
        return image
    if image.has_transparency_data:
        return image.convert("RGBA")
    return image if image.mode in ("RGB", "L") else image.convert("RGB")


def _to_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    if profile:
        source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        # Editors that change a photo's mode often leave its old profile behind.
        if source.profile.xcolor_space.strip() == {"L": "GRAY"}.get(image.mode, image.mode):
            transform = ImageCms.buildTransform(source, ImageCms.createProfile("sRGB"), image.mode, "RGB")
            return transform.apply(image)
    return image.convert("RGB")
