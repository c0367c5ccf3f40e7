from fresh.data.sets import local_photos

ON_SALE = ("sell", "discount")


def first_test_photo(grade):
    return next(entry.path for entry in local_photos("meat", "test") if entry.label == grade)
