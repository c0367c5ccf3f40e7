"""The kinds of file that are read as photos, and what their bytes tell before any decoding."""

import re

FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "HEIF", "TIFF", "BMP", "GIF")
SUFFIXES = (
    "jpg",
    "jpeg",
    "jfif",
    "mpo",
    "png",
    "webp",
    "heic",
    "heif",
    "hif",
    "avif",
    "tif",
    "tiff",
    "bmp",
    "gif",
)
# Most start as a TIFF does, but Pillow would read only their thumbnail, or fail.
RAW_SUFFIXES = ("3fr", "arw", "cr2", "cr3", "dng", "nef", "nrw", "orf", "pef", "raf", "rw2", "sr2", "srw")
SIGNATURE_BYTES = 12
# Stricter than Pillow's own tests, which take a note that starts with "BMW" for a damaged bitmap.
_SIGNATURE = re.compile(
    rb"\xff\xd8\xff|\x89PNG\r\n|RIFF.{4}WEBP|.{4}ftyp(avi[fs]|he[iv][cmsx]|mif1|msf1)"
    rb"|II[*+]\0|MM\0[*+]|BM.{4}\0{4}|GIF8[79]a",
    re.DOTALL,
)


def starts_as_photo(data: bytes) -> bool:
    return _SIGNATURE.match(data) is not None


def starts_as_zip(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def is_cut_heif(data: bytes) -> bool:
    """Whether its picture data runs past the end. libheif would fill in the missing tiles in silence."""
    start = 0
    while start + 8 <= len(data):  # A box starts with its size and its kind.
        size, kind = int.from_bytes(data[start : start + 4]), data[start + 4 : start + 8]
        if size == 1:
            size = int.from_bytes(data[start + 8 : start + 16])
        if kind == b"mdat" and start + size > len(data):
            return True
        start += size if size >= 8 else len(data)
    return False
