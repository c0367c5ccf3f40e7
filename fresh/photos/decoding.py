"""An opened picture to upright sRGB pixels at the working size, in bounded memory."""

import io

import numpy as np
from PIL import Image, ImageOps

from fresh.photos.colour import colour_space, to_srgb
from fresh.workers import Budget

WORKING_SIDE = 1024
DETAIL_SIDE = 2048  # For small print.
TRANSPARENT_GROUND = (255, 255, 255, 255)
STREAMED_PIXELS = 50_000_000  # Pillow holds a whole picture, at 4 to 16 bytes a pixel.
_STREAMED_FORMATS = ("PNG", "WEBP", "TIFF", "GIF")

_decoding = Budget(300_000_000)  # Pixels, in all threads: the largest photo, and ordinary ones beside it.


def working_pixels(image: Image.Image, data: bytes) -> tuple[np.ndarray, bytes]:
    """`image` is `data`, opened and not yet decoded. A larger picture also gives a JPEG with more detail."""
    pixels = image.width * image.height
    with _decoding.taking(pixels):
        streamed = pixels > STREAMED_PIXELS and image.format in _STREAMED_FORMATS
        return _upright_srgb(_shrunk_while_read(data) if streamed else image, data)


def _shrunk_while_read(data: bytes) -> Image.Image:
    import pyvips  # Slow to import, and few photos are this large.

    pyvips.cache_set_max(0)  # It would keep the last files.
    try:
        small = pyvips.Image.thumbnail_buffer(data, DETAIL_SIDE, size="down", option_string="fail_on=error")
        return Image.open(io.BytesIO(small.pngsave_buffer(compression=0, keep="icc")))
    except pyvips.Error as error:
        raise OSError(str(error)) from error


def _upright_srgb(image: Image.Image, data: bytes) -> tuple[np.ndarray, bytes]:
    space = colour_space(image, data)
    shrink = min(1.0, 0.75 * DETAIL_SIDE / max(image.size))
    # JPEG decodes at 1/2 to 1/8.
    image.draft(None, (round(image.width * shrink), round(image.height * shrink)))
    ImageOps.exif_transpose(image, in_place=True)
    image = _eight_bit(image)
    detail = _detail(image)
    image.thumbnail((WORKING_SIDE, WORKING_SIDE), Image.Resampling.BICUBIC)

    alpha = image.getchannel("A") if image.mode in ("RGBA", "LA") else None
    image = to_srgb(image.convert(image.mode[:-1]) if alpha else image, space)
    if alpha:
        image.putalpha(alpha)
        image = Image.alpha_composite(Image.new("RGBA", image.size, TRANSPARENT_GROUND), image).convert("RGB")
    return np.asarray(image), detail


def _detail(image: Image.Image) -> bytes:
    if max(image.size) <= WORKING_SIDE:
        return b""
    if (shrink := DETAIL_SIDE / max(image.size)) < 1:
        size = round(image.width * shrink), round(image.height * shrink)
        image = image.resize(size, Image.Resampling.BILINEAR, reducing_gap=1)
    if image.mode in ("RGBA", "LA"):
        image = Image.alpha_composite(
            Image.new("RGBA", image.size, TRANSPARENT_GROUND), image.convert("RGBA")
        )
    with io.BytesIO() as file:
        image.convert("RGB").save(file, "JPEG", quality=92)
        return file.getvalue()


def _eight_bit(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # Pillow would clip 16-bit grey to white.
        return Image.fromarray((np.asarray(image) >> 8).clip(0, 255).astype(np.uint8))
    if image.mode in ("RGBA", "LA", "CMYK"):
        return image
    if image.has_transparency_data:
        return image.convert("RGBA")
    return image if image.mode in ("RGB", "L") else image.convert("RGB")
