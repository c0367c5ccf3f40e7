"""Choosing the class to explain."""

import streamlit as st

from fresh.ui.changes import showing
from fresh.ui.text import escape
from fresh.ui.visit import visit
from fresh.verdicts import Check


class _Picked(dict[str, str]):
    """By the photo's checksum, so that the class stays when the model changes."""


def pick_class(result: Check) -> str:
    """The likeliest, until the visitor picks one that this model has."""
    chances, picked, photo = result.worst.probabilities, visit().of(_Picked), result.photo.checksum
    label = picked[photo] if picked.get(photo) in chances else result.worst.leaning
    names = sorted(chances, key=lambda name: -chances[name]) if len(chances) > 3 else list(chances)
    widget = showing(
        f"label-{photo}-{result.card.name}", label, lambda name: picked.update({photo: name}), names
    )
    if len(names) > 3:
        st.selectbox("Evidence for", names, width=260, **widget)
    else:
        default = names[widget.pop("index")] if "index" in widget else None
        st.segmented_control(
            "Evidence for", names, default=default, required=True, format_func=escape, **widget
        )
    return label
