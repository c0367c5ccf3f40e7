"""The one way in for a photo: bytes to an upright sRGB picture."""

import ctypes
import hashlib
import io
import warnings
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pi_heif
from PIL import Image, ImageCms, ImageFile

from fresh.errors import FreshError
from fresh.photos.decoding import working_pixels
from fresh.photos.formats import FORMATS, is_cut_heif, starts_as_photo, starts_as_zip

MAX_BYTES = 100 * 2**20
MAX_PIXELS = 250_000_000
MIN_SIDE = 32
MAX_ASPECT = 10
_USE_A_PHOTO = "Use JPEG, HEIC, PNG, WebP, AVIF or TIFF."
# What Pillow and its plugins raise for a file that they cannot decode.
_DECODER_ERRORS = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, TypeError, ImageCms.PyCMSError)

pi_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
Image.MAX_IMAGE_PIXELS = MAX_PIXELS  # Pillow's own limit is below a 200-megapixel phone photo.
# The decoders' own remarks mean nothing to users. Only a C call quiets libtiff, where it can be reached.
warnings.filterwarnings("ignore", category=UserWarning, module=r"PIL\.")
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)
with suppress(OSError, AttributeError):
    ctypes.CDLL(Image.core.__file__).TIFFSetErrorHandler(None)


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
    detail: bytes = field(default=b"", compare=False, repr=False)  # A JPEG, of a photo that was larger.

    def sharpest(self) -> np.ndarray:
        """As `pixels`, at up to DETAIL_SIDE a side, and not to be trusted for colour."""
        return np.asarray(Image.open(io.BytesIO(self.detail))) if self.detail else self.pixels


def open_photo(path: str | Path) -> Photo:
    return read_photo(read_file(path), str(path))


def read_file(path: str | Path, size: int = MAX_BYTES + 1) -> bytes:
    """By default, no more of it than shows that it is too large."""
    try:
        with Path(path).open("rb") as file:
            return file.read(size)
    except OSError as error:
        raise PhotoError(f"{path} cannot be opened: {error.strerror}.") from error
    except MemoryError as error:
        raise out_of_memory(str(path)) from error


def read_photo(data: bytes, name: str = "photo") -> Photo:
    _check_file(data, name)
    try:
        with io.BytesIO(data) as file, Image.open(file, formats=FORMATS) as opened:
            # A JPEG that ends with its headers has one whole picture in it: the camera's preview.
            image = _preview(opened) if opened.format == "JPEG" and file.tell() == len(data) else opened
            _check_size(image, name)
            if opened.format == "HEIF" and is_cut_heif(data):
                raise _damaged(name)
            pixels, detail = working_pixels(image, data)
    except Image.DecompressionBombError as error:
        raise _too_large(name) from error
    except MemoryError as error:
        raise out_of_memory(name) from error
    except _DECODER_ERRORS as error:
        if not starts_as_photo(data):
            raise PhotoError(f"{name} is not a photo. {_USE_A_PHOTO}") from error
        # Decoders in C tell of a lack of memory only in words.
        raise (out_of_memory if "memory" in str(error).lower() else _damaged)(name) from error
    return Photo(name, hashlib.sha256(data).hexdigest(), pixels, detail)


def out_of_memory(name: str) -> PhotoError:
    return PhotoError(f"{name} needs more memory than is free. Save a smaller copy, or close other programs.")


def _check_file(data: bytes, name: str) -> None:
    if not data:
        raise PhotoError(f"{name} is empty. Save or take the photo again.")
    if starts_as_zip(data):
        raise PhotoError(f"{name} is not a photo. If it is a ZIP of photos, unpack it or upload it on Round.")
    if len(data) > MAX_BYTES:
        advice = "Save it as a JPEG." if starts_as_photo(data) else f"It is not a photo. {_USE_A_PHOTO}"
        raise PhotoError(f"{name} is over {MAX_BYTES // 2**20} MB. {advice}")


def _damaged(name: str) -> PhotoError:
    return PhotoError(f"{name} is damaged or cut short. Save or take the photo again.")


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
