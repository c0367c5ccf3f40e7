"""LIME and SHAP beside the photo, sharpening as samples arrive."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import streamlit as st

from fresh.explain.close_up import close_up
from fresh.explain.engine import Evidence, sharpen
from fresh.explain.overlays import OPACITY, SHOWN, Canvas
from fresh.explain.summary import Summary, lime_sentence, shap_sentence, summarise
from fresh.photos.pixels import to_jpeg
from fresh.ui.charts import show_chart
from fresh.ui.explain.figures import hoverable
from fresh.ui.text import escape, words_of
from fresh.ui.verdict import show_picture
from fresh.verdicts import Check

LIME_HELP = "LIME hides regions at random and fits a simple model to the answers. The strongest are shown."
SHAP_HELP = "SHAP shares the whole score out fairly among the regions. Stronger colour means a larger share."
LIME_TITLE, SHAP_TITLE = "The areas that matter most (LIME)", "How much each area counts (SHAP)"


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
    def framed(self) -> tuple[np.ndarray, Evidence]:
        """What the overlays show: the whole photo, or a close-up of a small item."""
        return close_up(self.result.photo.pixels, self.evidence)

    @cached_property
    def canvas(self) -> Canvas:
        pixels, evidence = self.framed
        return Canvas(pixels, evidence.segments)

    @cached_property
    def lime(self) -> np.ndarray:
        return self.canvas.lime(self.evidence.lime, self.display.shown, self.display.opacity)

    @cached_property
    def shap(self) -> np.ndarray:
        return self.canvas.shap(self.evidence.shap, self.display.opacity)

    @cached_property
    def summary(self) -> Summary:
        whole = summarise(self.result.photo.pixels, self.result.prediction.food_mask, self.evidence)
        return replace(whole, sentence=shap_sentence(*self.framed))

    @property
    def lime_sentence(self) -> str:
        return lime_sentence(*self.framed, self.display.shown)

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
                st.progress(explanation.progress, "Working out why")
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


def show_reasons(result: Check) -> None:
    """Both overlays for the likeliest class, each with its sentence."""
    view = explained(result, Display(result.worst.leaning), draft_columns=2)
    st.subheader(f"Why {escape(words_of(view.evidence.label))}", anchor=False)
    panels = (
        (LIME_TITLE, view.lime, view.lime_sentence),
        (SHAP_TITLE, view.shap, view.summary.sentence),
    )
    for column, (title, picture, sentence) in zip(st.columns(2), panels, strict=True):
        with column.container(gap="xsmall"):
            st.markdown(f"**{title}**")
            st.image(to_jpeg(picture), alt=f"{title}, for {view.evidence.label}", width="stretch")
            st.markdown(escape(sentence))
    st.markdown(f":small[{view.legend}]")
    show_weakness(view)


def show_overlays(view: Explained) -> None:
    """The photo and both overlays, whose regions give their value on a hover."""
    _, evidence = view.framed
    panels = (
        ("Photo", None, view.canvas.photo, None, ""),
        ("LIME", LIME_HELP, view.lime, evidence.lime, view.lime_sentence),
        ("SHAP", SHAP_HELP, view.shap, evidence.shap, view.summary.sentence),
    )
    for column, (title, tip, picture, values, sentence) in zip(st.columns(3), panels, strict=True):
        with column:
            st.markdown(f"**{title}**", help=tip)
            show_chart(hoverable(picture, evidence, values), alt=f"{title}, for {evidence.label}")
            if sentence:
                st.markdown(escape(sentence))
    st.markdown(f":small[{view.legend} Point at a region for its value: +0.7 doubles the odds.]")


def show_weakness(view: Explained) -> None:
    if weakness := view.summary.weakness:
        st.warning(f"This explanation is weak. {weakness}", icon=":material/warning:")
