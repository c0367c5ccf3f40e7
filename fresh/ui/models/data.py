"""The public photo sets that the shipped models learned from."""

from collections import Counter
from functools import partial

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from fresh.data.download import DownloadError
from fresh.data.examples import example
from fresh.data.gallery import public_photo
from fresh.data.sets import HOMES, photos_of
from fresh.data.statistics import BINS, load_statistics
from fresh.grades import GRADE_COLOURS
from fresh.photos.intake import Photo, read_photo
from fresh.photos.pixels import to_jpeg
from fresh.reports import charts
from fresh.subjects import SUBJECTS, Subject
from fresh.training.previews import PREVIEWS
from fresh.ui.charts import show_chart
from fresh.ui.state import current_photo
from fresh.ui.tabs import open_tab_only
from fresh.ui.text import escape, title_of

SPLITS = {"train": "Training", "val": "Validation", "test": "Test"}
SAMPLES = 6
WIDTH = 140


def show_data() -> None:
    photo_set = st.segmented_control(
        "Photo set",
        HOMES,
        default=next(iter(HOMES)),
        required=True,
        format_func=str.capitalize,
        label_visibility="collapsed",
    )
    _show_headline(photo_set)
    tabs = {
        "Classes": _show_classes,
        "Near-twins": _show_twins,
        "Colours": _show_pixels,
        "Altered for training": _show_augmentation,
    }
    open_tab_only({title: partial(show, photo_set) for title, show in tabs.items()}, key="data_tab")


def _show_headline(photo_set: str) -> None:
    home, statistics = HOMES[photo_set], load_statistics(photo_set)
    with st.container(border=True):
        st.subheader(
            f"{len(photos_of(photo_set)):,} photos of {len(statistics.pixels)} classes", anchor=False
        )
        st.markdown(
            f"**{statistics.twin_share:.0%}** of the test photos have a near-twin among the training photos. "
            f"Just copying the nearest one's answer is right on **{statistics.copying_accuracy:.1%}**."
        )
        st.caption(f"{home.title}: {home.credit}.")


def _show_classes(photo_set: str) -> None:
    labels, counts = _labels(photo_set), Counter((each.split, each.label) for each in photos_of(photo_set))
    bars = [
        go.Bar(name=title, x=[counts[split, label] for label in labels], orientation="h", marker_color=colour)
        for (split, title), colour in zip(SPLITS.items(), charts.SERIES, strict=False)
        if photos_of(photo_set, split)
    ]
    axis = charts.named_axis(list(map(title_of, labels)), range=[len(labels) - 0.5, -0.5])
    balance, samples = st.columns(2, gap="medium")
    with balance:
        height = max(280, 20 * len(labels))
        chart = charts.figure(bars, height, {"title": "Photos"}, axis, barmode="stack", showlegend=True)
        show_chart(chart, "The number of photos in each class")
    with samples:
        label = st.selectbox("Sample photos", labels, format_func=title_of, key=f"sample_{photo_set}")
        files = [each.file for each in photos_of(photo_set, "train") if each.label == label]
        _show_public([(file, "") for file in files[:: len(files) // SAMPLES][:SAMPLES]])


def _show_twins(photo_set: str) -> None:
    st.caption("Test photos from the most alike to the least, each beside its nearest training photo.")
    with st.container(horizontal=True, gap="medium"):
        for test, training, likeness in load_statistics(photo_set).twins:
            with st.container(width=2 * WIDTH + 20):
                if not _show_public([(test, "Test"), (training, f"Training, likeness {likeness:.2f}")]):
                    break


def _show_pixels(photo_set: str) -> None:
    pixels, labels = load_statistics(photo_set).pixels, _labels(photo_set)
    chosen = st.multiselect(
        "Classes", labels, labels[:3], title_of, max_selections=8, key=f"pixels_{photo_set}"
    )
    for channel, (column, name) in enumerate(zip(st.columns(3), ("Red", "Green", "Blue"), strict=True)):
        lines = [
            go.Scatter(
                name=title_of(label),
                x=(np.arange(BINS) + 0.5) * 256 / BINS,
                y=pixels[label][channel],
                line={
                    "color": GRADE_COLOURS.get(label, charts.series_colour(index)),
                    "dash": ("solid", "dash", "dot")[index % 3],
                },
            )
            for index, label in enumerate(chosen)
        ]
        with column:
            chart = charts.figure(
                lines, 300, {"title": f"{name}, 0 to 255"}, {"tickformat": ".0%"}, showlegend=True
            )
            show_chart(chart, f"The share of training pixels at each value of {name.lower()}")


def _show_augmentation(photo_set: str) -> None:
    own = current_photo(_subject(photo_set).task)
    titles = ["The photo you chose"] * isinstance(own, Photo) + list(_subject(photo_set).examples[:2])
    with st.container(horizontal=True, vertical_alignment="bottom"):
        title = st.selectbox("Photo", titles, width=240)
        method = st.segmented_control("Changes", PREVIEWS[photo_set], default="Ours", required=True)
        st.button("Draw again", icon=":material/casino:")
    chosen = own if isinstance(own, Photo) and title not in _subject(photo_set).examples else None
    photo = chosen or read_photo(example(title).data, example(title).name)
    rng = np.random.default_rng()
    with st.spinner("Drawing"):
        views = [PREVIEWS[photo_set][method](rng, photo.pixels) for _ in range(SAMPLES - 1)]
    with st.container(horizontal=True):
        for number, pixels in enumerate([photo.pixels, *views]):
            caption = f"View {number}" if number else "As it is"
            st.image(to_jpeg(pixels), caption, width=WIDTH, alt=caption)
    st.caption(
        escape(
            f"{photo.name}. Training sees views like these, so that it learns the food and not its setting."
        )
    )


def _subject(photo_set: str) -> Subject:
    return next(subject for subject in SUBJECTS.values() if subject.photo_set == photo_set)


def _labels(photo_set: str) -> list[str]:
    return sorted(load_statistics(photo_set).pixels)


def _show_public(photos: list[tuple[str, str]]) -> bool:
    """Each is a file and its caption. False when they cannot be had."""
    try:
        pictures = [public_photo(file) for file, _ in photos]
    except DownloadError as error:
        st.info(escape(f"The photos cannot be shown. {error}"), icon=":material/cloud_off:")
        return False
    with st.container(horizontal=True):
        for picture, (file, caption) in zip(pictures, photos, strict=True):
            st.image(picture, caption or None, width=WIDTH, alt=f"The photo {file}")
    return True
