import io
import zipfile

import numpy as np

from fresh.data.drawing import placed, to_pixels
from fresh.data.examples import synthetic
from fresh.data.sets import local_photos
from fresh.photos.intake import read_photo
from fresh.photos.pixels import resize, to_jpeg

ON_SALE = ("sell", "discount")


def first_test_photo(grade):
    return next(entry.path for entry in local_photos("meat", "test") if entry.label == grade)


def drawn(title, count, seed=0):
    """JPEGs of a synthetic sample, each from another place and angle."""
    rng, pixels = np.random.default_rng(seed), resize(read_photo(synthetic(title).data).pixels, 300, 300)
    poses = [(rng.uniform(0.8, 2.2), rng.uniform(0, 360), rng.uniform(-0.2, 0.2, 2)) for _ in range(count)]
    return [to_jpeg(to_pixels(placed(pixels, *pose))) for pose in poses]


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def packed(files, compression=zipfile.ZIP_DEFLATED):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", compression) as writer:
        for name, data in files.items():
            writer.writestr(name, data)
    return archive


def write_classes(folder, photos):
    for label, files in photos.items():
        (folder / label).mkdir(parents=True)
        for number, data in enumerate(files):
            (folder / label / f"{number}.jpg").write_bytes(data)
    return folder


def fruit_folder(folder):
    return write_classes(
        folder, {"4011 Äpfel grün": drawn("Apples", 5), "=orange $1$ **": drawn("Oranges", 5)}
    )
