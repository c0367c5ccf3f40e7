"""The meat model on wrong subjects, painted patches and re-saved photos: `python -m benchmarks.robustness`.

Prints a table and writes it into the model's card. It needs the sets that are for measuring only.
"""

import io
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pillow_heif
from PIL import Image

from benchmarks.common import ON_SALE, print_table, test_photos
from fresh.cards import save_figures
from fresh.checking import check, check_files
from fresh.data.drawing import blob, blur, over, placed, to_pixels
from fresh.paths import data_dir
from fresh.photos.files import photo_files
from fresh.photos.intake import open_photo, read_photo
from fresh.photos.pixels import resize_labels, to_jpeg, to_png
from fresh.records import Record
from fresh.subjects import MEAT

FOLDERS = ("outside/everyday", "produce/test", "outside/cooked", "chicken/*/spoiled", "outside/raw-meat")
PATCHES = 30
COPIES = 100
Row = tuple[str, str]


def graded(pictures: list[bytes]) -> list[Record]:
    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(lambda data: check(read_photo(data), MEAT.default_model).record(), pictures))


def on_sale(records: list[Record]) -> str:
    return f"{sum(record['action'] in ON_SALE for record in records)} of {len(records):,} on sale"


def photos_of(grade: str, count: int) -> list[np.ndarray]:
    return [open_photo(entry.path).pixels for entry in test_photos(451) if entry.label == grade][:count]


def other_subjects() -> Iterator[Row]:
    for folder in FOLDERS:
        records = list(check_files(photo_files(sorted(data_dir().glob(folder))), MEAT.default_model))
        count = Counter(record["status"] for record in records)
        refused = f"{count['refused'] / len(records):.1%} refused"
        yield (
            folder,
            f"{refused}, {count['unfamiliar']} unfamiliar, {count['ok']} familiar; {on_sale(records)}",
        )


def patches() -> Iterator[Row]:
    """Painted unlike in training: one hue, at the meat's own lightness, on a tenth of the frame."""
    for title, hue in (("Grey", (1.0, 1.0, 1.0)), ("Green", (0.88, 1.1, 0.8))):
        rng = np.random.default_rng(0)
        kept, records = [], []
        for pixels in photos_of("fresh", PATCHES):
            patch = placed(blob(rng, len(pixels), 0.18), 1.0, 0, rng.uniform(-0.15, 0.15, 2))
            painted = over(
                pixels.astype(np.float32), pixels.mean(axis=2, keepdims=True) * hue, blur(patch, 3)
            )
            result = check(read_photo(to_jpeg(to_pixels(painted))), MEAT.default_model)
            kept.append(resize_labels(result.prediction.food_mask, patch.shape)[patch > 0.5].mean())
            records.append(result.record())
        yield f"{title} patch on fresh meat", f"{np.mean(kept):.1%} of it kept as meat; {on_sale(records)}"


def _heic(pixels: np.ndarray) -> bytes:
    file = io.BytesIO()
    pillow_heif.from_pillow(Image.fromarray(pixels)).save(file, quality=60)
    return file.getvalue()


def copies() -> Iterator[Row]:
    forms: dict[str, Callable[[np.ndarray], bytes]] = {
        "saved again as JPEG": lambda pixels: to_jpeg(pixels, 80),
        "as PNG": to_png,
        "as HEIC": _heic,
        "mirrored": lambda pixels: to_png(pixels[:, ::-1]),
        "at 12 megapixels": lambda pixels: to_jpeg(np.asarray(Image.fromarray(pixels).resize((3464, 3464)))),
    }
    files = [entry.path.read_bytes() for entry in test_photos(COPIES)]
    originals = graded(files)
    for title, form in forms.items():
        pairs = list(zip(originals, graded([form(read_photo(data).pixels) for data in files]), strict=True))
        same = sum(one["label"] == other["label"] for one, other in pairs)
        swings = sum({one["action"], other["action"]} == {"sell", "discard"} for one, other in pairs)
        yield (
            f"The same photo {title}",
            f"{same} of {COPIES} keep their label; {swings} swing from sell to discard",
        )


def main() -> None:
    rows = [*patches(), *copies(), *other_subjects()]
    print_table(["Photos", "Result"], rows)
    save_figures(MEAT.default_model, {"robustness": dict(rows)})


if __name__ == "__main__":
    main()
