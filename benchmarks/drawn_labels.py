"""Labels as shops print them, drawn from a seed and stuck on photos."""

import io
from dataclasses import dataclass
from datetime import date
from importlib.resources import files

import numpy as np
import zxingcpp
from PIL import Image, ImageDraw, ImageFilter, ImageFont, ImageOps

GTIN = "09506000134352"  # GS1's own example.
SYMBOLOGIES = ("DataMatrix", "QRCode", "Digital Link", "Code128", "DataBarExp", "DataBarExpStk", "Aztec")
FONTS = ("DejaVuSans", "DejaVuSans-Bold", "DejaVuSansMono", "DejaVuSerif", "Aileron", "dots")
WORDINGS = (
    "USE BY {0:%d %b %Y}",
    "Use by: {0:%d.%m.%Y}",
    "Use by\n{0:%Y-%m-%d}",
    "EXP {0:%d%b%y}",
    "Packed on {1:%d/%m/%Y}\nUse by {0:%d/%m/%Y}",
    "Use or freeze by {0:%b %d, %Y}",
    "zu verbrauchen bis {0:%d.%m.%y}",
    "abgepackt am: {1:%d.%m.%Y}\nzu verbrauchen bis:\n{0:%d.%m.%Y}",
    "Use By {0:%d %B}",
)
EXTRAS = ("", "Pork loin 0.512 kg\n", "Schweinenacken\n12,90 EUR/kg  Los 2291\n")


@dataclass(frozen=True)
class Drawn:
    jpeg: bytes
    about: str


def barcode(content: str, symbology: str, module: int = 4) -> Image.Image:
    is_gs1 = content.startswith("(")
    code = zxingcpp.create_barcode(content, getattr(zxingcpp.BarcodeFormat, symbology), gs1=is_gs1)
    bars = Image.fromarray(np.array(code.to_image(scale=module)))
    sticker = Image.new("RGB", (bars.width + 6 * module, bars.height + 6 * module), "white")
    sticker.paste(bars, (3 * module, 3 * module))
    return sticker


def dated_barcode(day: date, symbology: str, module: int = 4) -> Image.Image:
    if symbology == "Digital Link":
        return barcode(f"https://example.com/01/{GTIN}?17={day:%y%m%d}", "QRCode", module)
    return barcode(f"(01){GTIN}(17){day:%y%m%d}(10)A12", symbology, module)


def printed(text: str, font: str = FONTS[0], size: int = 30, paper: str = "white") -> Image.Image:
    if font == "dots":
        return _dotted(text, size, paper)
    file = str(files("matplotlib") / f"mpl-data/fonts/ttf/{font}.ttf")
    face = ImageFont.load_default(size) if font == "Aileron" else ImageFont.truetype(file, size)
    *_, width, height = ImageDraw.Draw(Image.new("L", (1, 1))).textbbox((0, 0), text, face, spacing=size / 2)
    sticker = Image.new("RGB", (int(width) + size, int(height) + size), paper)
    ImageDraw.Draw(sticker).text((size / 2, size / 2), text, "#111111", face, spacing=size / 2)
    return sticker


def _dotted(text: str, size: int, paper: str) -> Image.Image:
    grid = Image.new("1", (400, 200))
    ImageDraw.Draw(grid).text((4, 2), text, 1, ImageFont.load_default_imagefont())
    rows, columns = np.nonzero(np.array(grid))
    pitch = 4 * size / 9  # Drawn at four times the size, for round dots.
    sticker = Image.new("RGB", (int((columns.max() + 5) * pitch), int((rows.max() + 5) * pitch)), paper)
    for down, across in zip(rows, columns, strict=True):
        ImageDraw.Draw(sticker).circle((across * pitch, down * pitch), 0.42 * pitch, "#222222")
    return sticker.reduce(4)


def stuck(
    ground: Image.Image, sticker: Image.Image, place: tuple[float, float] = (0.05, 0.05), angle: float = 0
) -> Image.Image:
    """`place` runs from (0, 0) for the top left corner to (1, 1) for the bottom right one."""
    turned = sticker.convert("RGBA").rotate(angle, Image.Resampling.BICUBIC, expand=True)
    turned.thumbnail(ground.size)
    left, top = np.subtract(ground.size, turned.size) * place
    picture = ground.convert("RGB")
    picture.paste(turned, (int(left), int(top)), turned)
    return picture


def jpeg(picture: Image.Image, quality: int = 88) -> bytes:
    with io.BytesIO() as file:
        picture.save(file, "JPEG", quality=quality)
        return file.getvalue()


def random_label(ground: Image.Image, use_by: date, seed: int) -> Drawn:
    """A barcode or print, in any place, at any angle, and blurred by up to a third of a stroke or a bar."""
    random = np.random.default_rng(seed)
    side = int(random.choice([624, 832, 1248, 1664]))
    if seed % 3 == 0:
        kind, module = str(random.choice(SYMBOLOGIES)), int(random.integers(3, 8))
        module = min(module, side // 300) if kind in ("Code128", "DataBarExp") else module
        sticker, stroke, size = dated_barcode(use_by, kind, module), float(module), module
    else:
        wording = str(random.choice(WORDINGS)).format(use_by, date.fromordinal(use_by.toordinal() - 6))
        font, size = str(random.choice(FONTS)), int(random.uniform(0.017, 0.035) * side)
        size = max(size, 24 if font == "dots" else 14)
        paper = str(random.choice(["white", "white", "#F2E9C9", "#FFE14D"]))
        sticker, stroke = printed(str(random.choice(EXTRAS)) + wording, font, size, paper), size / 6
        sticker = ImageOps.invert(sticker) if random.random() < 0.1 else sticker
        kind = f"{wording!r} in {font}"
    angle = float(random.choice([0, 90, 180, 270, random.uniform(-20, 20), random.uniform(0, 360)]))
    blur = float(random.choice([0, 0.2, 0.35])) * stroke
    picture = stuck(ground.resize((side, side)), sticker, (random.random(), random.random()), angle)
    about = f"{kind}, size {size} of {side}, {angle:.0f}°, blur {blur:.1f}"
    return Drawn(jpeg(picture.filter(ImageFilter.GaussianBlur(blur))), about)
