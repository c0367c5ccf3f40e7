"""A closer look at an explanation: another class, its values, and ways to test it."""

from functools import partial

import numpy as np
import streamlit as st
from scipy.special import expit

from fresh.data.download import DownloadError
from fresh.data.gallery import public_photo
from fresh.explain.export import contact_sheet
from fresh.explain.overlays import OPACITY, SHOWN
from fresh.finders.familiarity import most_similar
from fresh.runtime.weights import load_weights
from fresh.subjects import MEAT
from fresh.ui.access import offered_cards
from fresh.ui.changes import remembered
from fresh.ui.charts import show_chart
from fresh.ui.checks import checked
from fresh.ui.explain.figures import deletion_chart
from fresh.ui.explain.overlays import Display, Explained, explained, show_overlays, show_weakness
from fresh.ui.explain.picker import pick_class
from fresh.ui.tabs import open_tab_only
from fresh.ui.text import escape
from fresh.ui.verdict import grade_text, percent, show_chances, show_picture
from fresh.verdicts import Check


def offer_closer_look(result: Check) -> None:
    """Of one item. Nothing is computed until it is opened."""
    fold = st.expander(
        "Look closer", icon=":material/search_insights:", key="closer", on_change="rerun", bind="query-params"
    )
    if not fold.open:
        return
    with fold:
        with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
            display, download = _ask_display(result), st.container(width="content")
        view = explained(result, display, draft_columns=3)
        with download:
            _offer_download(view)
        _show_tabs(view)


def _ask_display(result: Check) -> Display:
    label = pick_class(result)
    with st.popover("Display", icon=":material/tune:"):
        shown = st.slider("Regions that LIME shows", 1, 20, **remembered("shown", SHOWN))
        opacity = st.slider(
            "Opacity", 0.1, 1.0, step=0.05, format="percent", **remembered("opacity", OPACITY)
        )
    return Display(label, shown, opacity)


def _show_tabs(view: Explained) -> None:
    parts = {
        "Values": _values,
        "Switch regions off": _switch_off,
        "Top regions": _three_panels,
        "Deletion test": _deletion,
        "Compare models": _compare,
    }
    if view.result.card.about is MEAT and not view.result.card.stored_as:
        parts["Similar photos"] = _similar
    open_tab_only({title: partial(show, view) for title, show in parts.items()}, key="explain_tab")


def _offer_download(view: Explained) -> None:
    def sheet() -> bytes:
        label = view.evidence.label
        titles = (f"LIME: blue for {label}, yellow against", f"SHAP: blue for {label}, yellow against")
        return contact_sheet({"Photo": view.canvas.photo, titles[0]: view.lime, titles[1]: view.shap})

    st.download_button(
        "Download PNG", sheet, "explanation.png", "image/png", on_click="ignore", icon=":material/download:"
    )


def _values(view: Explained) -> None:
    summary = view.summary
    show_overlays(view)
    if view.evidence.label != view.result.worst.leaning:  # That one's is beside the verdict.
        show_weakness(view)
    with st.container(horizontal=True):
        st.metric(
            "Evidence on the food",
            f"{summary.share_on_food:.0%}",
            help="The rest lies on the background. A model that drops the background always scores high.",
            border=True,
        )
        st.metric(
            "LIME and SHAP agree",
            "–" if summary.agreement is None else f"{summary.agreement:.2f}",
            help="The correlation of their values, from 0 (none) to 1 (full). Both read the same samples.",
            border=True,
        )


def _switch_off(view: Explained) -> None:
    result, evidence = view.result, view.evidence
    picture, controls = st.columns([2, 3])
    with controls:
        hidden = st.pills(
            "Hide regions, and watch the answer change",
            range(evidence.players),
            selection_mode="multi",
            wrap=True,
            format_func=lambda region: str(region + 1),
            key=f"hidden-{result.photo.checksum}-{result.card.name}-{result.worst.piece.box}",
        )
        chances = expit(result.worst.piece.game.without(hidden))
        show_chances(dict(zip(result.card.classes, chances.tolist(), strict=True)))
        whole = percent(result.worst.probabilities[evidence.label])
        st.caption(f"With nothing hidden, {escape(evidence.label)} is {whole} likely.")
    with picture:
        remaining = view.canvas.without(np.isin(np.arange(len(evidence.shap)), hidden))
        show_picture(view.canvas.numbered(remaining, evidence.players), "The regions that the model reads")


def _three_panels(view: Explained) -> None:
    panels = (
        (view.canvas.photo, "Photo"),
        (
            view.canvas.top_regions(view.evidence.lime, view.display.shown),
            f"LIME's top regions for {view.evidence.label}",
        ),
        (view.lime, "For and against"),
    )
    for column, panel in zip(st.columns(3), panels, strict=True):
        with column:
            show_picture(*panel)


def _deletion(view: Explained) -> None:
    assert view.evidence.deletion is not None
    st.caption(
        "If the explanation is right, hiding its strongest regions lowers the score faster than chance."
    )
    chart = deletion_chart(view.evidence.deletion, view.evidence.label)
    show_chart(chart, alt="The score as regions are hidden, strongest first and in a random order")


def _compare(view: Explained) -> None:
    ours = view.result
    others = {
        card.name: card
        for card in offered_cards()
        if card.subject == ours.card.subject and view.evidence.label in card.classes
    }
    others.pop(ours.card.name, None)
    if not others:
        st.info("No other model knows this class.")
        return
    other = st.selectbox("Compare with", others, format_func=lambda name: others[name].title, width=320)
    theirs = checked(ours.photo, others[other], ours.scenario)
    if not theirs.worst.label:
        st.info(escape(theirs.worst.piece.doubt), icon=":material/block:")
        return
    for column, result in zip(st.columns(2), (ours, theirs), strict=True):
        with column:
            st.markdown(f"**{escape(result.card.title)}** · {grade_text(result.worst)}")
            side = explained(result, view.display)
            show_picture(
                side.shap, f"SHAP for {side.evidence.label}: {side.summary.share_on_food:.0%} on the food"
            )


def _similar(view: Explained) -> None:
    similar = most_similar(
        load_weights(view.result.card.weight_files[-1]), view.result.prediction.scene_embedding, 4
    )
    try:
        for column, (entry, likeness) in zip(st.columns(len(similar)), similar, strict=True):
            caption = f"{entry.label.capitalize()}, likeness {likeness:.2f}"
            column.image(
                public_photo(entry.file), caption, alt=f"A training photo: {caption}", width="stretch"
            )
        st.caption(
            "The closest training photos, from the Meat Freshness Image Dataset. A likeness of 1 is a twin."
        )
    except DownloadError as error:
        st.info(escape(f"The training photos are not at hand. {error}"), icon=":material/cloud_off:")
