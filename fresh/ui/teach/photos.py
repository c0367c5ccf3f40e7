"""Gathering the photos to teach. Whatever is uploaded counts, with no further step."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

import streamlit as st

from fresh.cards import Card
from fresh.data.folders import PhotoSet
from fresh.errors import FreshError
from fresh.names import name_key
from fresh.store.photos import kept_set
from fresh.teaching.teach import known_classes
from fresh.ui.deletion import offer_deletion
from fresh.ui.teach.draft import FOLDERS, Brought, Draft, photos_in
from fresh.ui.text import escape, title_of
from fresh.ui.uploads import upload_photos

LONGEST_CLASS = 100


def gather(draft: Draft, uploads: dict[str, Brought], base: Card | None) -> PhotoSet:
    known = known_classes(base.name if base else None)
    summary = st.container()
    by_class, folders = st.tabs(["One class at a time", "From folders"])
    with by_class:
        _show_class_boxes(draft, uploads, base, known)
    with folders:
        _show_box(draft, FOLDERS, "Folders, or a ZIP of them")
        st.caption(
            "Give each class a folder of its name, or add a `_classes.csv`. "
            "A folder named “test” is only used to measure the result."
        )
    _list_uploads(draft, uploads, FOLDERS)
    with summary:
        return _summed_up(draft, uploads, base, known)


def _summed_up(draft: Draft, uploads: dict[str, Brought], base: Card | None, known: list[str]) -> PhotoSet:
    try:
        found = photos_in(uploads.values(), known)
    except FreshError as error:
        st.error(f"{escape(str(error))} Remove that upload to go on.", icon=":material/error:")
        return PhotoSet()
    kept = kept_set(base) if base else []
    if kept and st.toggle(f"Add the kept photos ({len(kept):,})", **draft.choice("teach_kept", True)):
        found.photos += kept
    if counts := Counter(photo.label for photo in found.photos):
        st.markdown(" ".join(f":gray-badge[{escape(label)} · {count:,}]" for label, count in counts.items()))
    show_skipped(found.skipped)
    return found


def show_skipped(reasons: Sequence[str]) -> None:
    if reasons:
        title = f"Skipped files ({len(reasons):,})"
        with st.expander(title, expanded=True, icon=":material/warning:"):
            st.container(height=200 if len(reasons) > 6 else "content", border=False).text("\n".join(reasons))


def _show_class_boxes(draft: Draft, uploads: dict[str, Brought], base: Card | None, known: list[str]) -> None:
    # A new key empties the list after each use.
    key, spelling = (
        f"teach_class_{len(draft.named)}",
        {name_key(name): name for name in [*draft.named, *known]},
    )
    if typed := (st.session_state.get(key) or "").strip()[:LONGEST_CLASS]:
        draft.named = [*draft.named, spelling.get(name_key(typed), typed)]
    filled = [each.label for each in uploads.values() if each.label != FOLDERS]
    labels = dict.fromkeys([*(base.classes if base and base.graded else ()), *draft.named, *filled])
    for label in labels:
        with st.container(border=True, gap="xsmall"):
            st.markdown(f"**{escape(title_of(label))}**")
            _show_box(draft, label, f"Photos of {label}")
            _list_uploads(draft, uploads, label)
    st.selectbox(
        "Add a class",
        [name for name in known if name not in labels],
        None,
        key=f"teach_class_{len(draft.named)}",
        placeholder="Choose, or type a new one",
        accept_new_options=True,
    )


def _show_box(draft: Draft, label: str, words: str) -> None:
    if upload_photos(draft.box_for(label), words, camera=label != FOLDERS).batch.files:
        st.rerun()  # They arrived during this run, after the draft had collected the others.


def _list_uploads(draft: Draft, uploads: dict[str, Brought], label: str) -> None:
    for key in [key for key, each in uploads.items() if each.label == label]:
        first, *others = uploads[key].batch.files
        name = first.name + f" and {len(others):,} more" * bool(others)
        with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
            st.caption(escape(name), width="stretch")
            offer_deletion("Remove", f"remove-{key}", f"the upload {name}", partial(draft.remove, [key]))
