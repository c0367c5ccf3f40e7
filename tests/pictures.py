import io
import re
import zipfile
from collections import defaultdict
from functools import cache

import numpy as np

from benchmarks.scenes import crate, fruit_cutout
from fresh.data.drawing import placed, to_pixels
from fresh.data.examples import synthetic
from fresh.data.sets import local_photos
from fresh.photos.intake import open_photo, read_photo
from fresh.photos.pixels import resize, to_jpeg

ON_SALE = ("sell", "discount")


def first_test_photo(grade):
    return next(entry.path for entry in local_photos("meat", "test") if entry.label == grade)


@cache
def oranges():
    """Cut out, by grade."""
    cutouts = defaultdict(list)
    for entry in [each for each in local_photos("spoilage") if re.match("stock-fruit/.*/orange", each.file)]:
        if cutout := fruit_cutout(open_photo(entry.path).pixels):
            cutouts[entry.label].append(cutout)
    return cutouts


def crate_of_oranges():
    """The first of its twelve is rotten."""
    rng, fruits = np.random.default_rng(0), [oranges()["spoiled"][0], *oranges()["fresh"][:11]]
    return crate(rng, np.full((90, 120, 3), (60, 100, 160)), fruits, columns=4, fill=0.9)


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
