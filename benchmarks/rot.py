"""How much of the meat the UNet marks, by grade, on the test photos: `python -m benchmarks.rot`."""

import numpy as np

from benchmarks.common import print_table, test_photos
from fresh.checking import check_files
from fresh.grades import GRADES

if __name__ == "__main__":
    photos = test_photos(150)
    records = check_files([entry.path for entry in photos], "meat-unet-densenet")
    shares, grades = (
        np.array([record["rot_share"] for record in records]),
        np.array([each.label for each in photos]),
    )
    rows = [[grade, np.sum(grades == grade), f"{shares[grades == grade].mean():.1%}"] for grade in GRADES]
    print_table(["Grade", "Photos", "Mean rot share"], rows)
