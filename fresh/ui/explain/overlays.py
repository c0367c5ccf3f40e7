"""LIME and SHAP beside the photo, sharpening as samples arrive."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import streamlit as st

from fresh.explain.engine import Evidence, sharpen
from fresh.explain.overlays import OPACITY, SHOWN, Canvas
from fresh.explain.summary import Summary, summarise
from fresh.ui.charts import show_chart
from fresh.ui.explain.figures import hoverable
from fresh.ui.text import escape
from fresh.ui.verdict import show_picture
from fresh.verdicts import Check

LIME_HELP = "LIME hides regions at random and fits a simple model to the answers. The strongest are shown."
SHAP_HELP = "SHAP shares the whole score out fairly among the regions. Stronger colour means a larger share."


@dataclass(frozen=True)
class Display:
    label: str
    shown: int = SHOWN
    opacity: float = OPACITY


@dataclass(frozen=True, eq=False)
class Explained:
    result: Check
    evidence: Evidence
    display: Display

    @cached_property
    def canvas(self) -> Canvas:
        return Canvas(self.result.photo.pixels, self.evidence.segments)

    @cached_property
    def lime(self) -> np.ndarray:
        return self.canvas.lime(self.evidence.lime, self.display.shown, self.display.opacity)

    @cached_property
    def shap(self) -> np.ndarray:
        return self.canvas.shap(self.evidence.shap, self.display.opacity)

    @cached_property
    def summary(self) -> Summary:
        return summarise(self.result.photo.pixels, self.result.prediction.food_mask, self.evidence)

    @property
    def legend(self) -> str:
        label = escape(self.evidence.label)
        return f":blue[**Blue**] speaks for {label}; :yellow[**striped yellow**] speaks against it."


def explained(result: Check, display: Display, draft_columns: int = 1) -> Explained:
    """Shows drafts until the explanation is final. Streamlit ends the loop when the visitor moves on."""
    slot = st.empty()
    with slot, st.spinner("Preparing this model's explanations, once.", show_time=True):
        game = result.worst.piece.game
    for explanation in sharpen(game):
        view = Explained(result, explanation.of(result.card.classes, display.label), display)
        if explanation.progress < 1:
            with slot.container():
                st.progress(explanation.progress, "Sharpening the explanation")
                drafts = [
                    (view.canvas.photo, "Photo"),
                    (view.lime, "LIME, draft"),
                    (view.shap, "SHAP, draft"),
                ]
                for column, draft in zip(st.columns(draft_columns), drafts[-draft_columns:], strict=True):
                    with column:
                        show_picture(*draft)
    slot.empty()
    return view


def show_why(result: Check) -> None:
    """One overlay and one sentence, for the likeliest class."""
    view = explained(result, Display(result.worst.leaning))
    show_picture(view.shap, f"Why {view.evidence.label}: blue speaks for it, striped yellow against")
    st.markdown(escape(view.summary.sentence))


def show_overlays(view: Explained) -> None:
    evidence = view.evidence
    panels = (
        ("Photo", None, view.canvas.photo, None),
        ("LIME", LIME_HELP, view.lime, evidence.lime),
        ("SHAP", SHAP_HELP, view.shap, evidence.shap),
    )
    for column, (title, tip, picture, values) in zip(st.columns(3), panels, strict=True):
        with column:
            st.markdown(f"**{title}**", help=tip)
            show_chart(hoverable(picture, evidence, values), alt=f"{title}, for {evidence.label}")
    st.caption(f"{view.legend} Hover a region for its value: +0.7 doubles the odds.")


def show_quality(view: Explained) -> None:
    summary = view.summary
    if summary.weakness:
        st.warning(f"This explanation is weak. {summary.weakness}", icon=":material/warning:")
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
