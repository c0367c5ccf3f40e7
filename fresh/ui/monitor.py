"""Is the model still right for this store?"""

from functools import partial

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from fresh.cards import Card, shipped_card
from fresh.grades import GRADE_COLOURS
from fresh.monitoring import Drift, Signal, saved_drift
from fresh.predictions import sets_of
from fresh.reports import charts
from fresh.rounds.evidence import store_evidence
from fresh.store.checks import check_counts, delete_checks
from fresh.subjects import DEFAULT_SUBJECTS, Task
from fresh.ui.access import offered_cards, trusted
from fresh.ui.charts import show_chart
from fresh.ui.deletion import offer_deletion
from fresh.ui.store.places import link_to_store, offer_teaching
from fresh.ui.text import escape, title_of

HELP = {
    "Unfamiliar photos": "Photos that it refused, or found unlike those it learned from.",
    "Evidence on the background": "A model that leans on the table and not on the food has gone stale.",
    "Corrections": "Of the results that someone answered, those that they changed.",
}
COUNTED = dict(zip(HELP, ("checks", "explained checks", "answered checks"), strict=True))
_EVIDENCE_PAGES = (
    ("results", "How often it is right here", "grid_on"),
    ("costs", "What its mistakes cost here", "payments"),
)
_DAYS = {"type": "category", "nticks": 5}
MIX_CLASSES = 7  # The commonest. The rest are drawn as one.


def show_monitoring() -> None:
    card = _pick_watched()
    count, found = check_counts().get((card.name, card.version), 0), saved_drift(card)
    if count:
        _show_notice(found, card, count)
        _show_evidence(card)
        _show_charts(found, card)
    else:
        _show_references(found, card)
    if trusted():
        _show_saved(card, count)


def _pick_watched() -> Card:
    """Among the models under whose name checks were saved."""
    names = {name for name, _ in check_counts()}
    if not (watched := {card.name: card for card in offered_cards() if card.name in names}):
        return shipped_card(DEFAULT_SUBJECTS[Task.GRADE].default_model)
    name = st.selectbox(
        "Model",
        watched,
        format_func=lambda name: watched[name].title,
        key="watch",
        width=260,
        bind="query-params",
    )
    return watched[name]


def _show_references(found: Drift, card: Card) -> None:
    with st.container(border=True):
        st.subheader("No checks are saved yet", anchor=False)
        st.markdown("Do a round each day, and this page says when it is time to teach the model again.")
        st.page_link("pages/round.py", label="Do a round", icon=":material/checklist:")
    st.markdown(f"Your checks will be compared with what is usual for **{escape(card.title)}**:")
    with st.container(horizontal=True):
        for signal in found.signals:
            st.metric(signal.title, f"{signal.reference:.0%}", help=HELP[signal.title], border=True)


def _show_notice(found: Drift, card: Card, count: int) -> None:
    calm = ":gray[:material/hourglass_top:]" if found.missing else ":green[:material/check_circle:]"
    icon = ":orange[:material/warning:]" if found.causes else calm
    with st.container(border=True):
        st.subheader(f"{icon} {found.headline}", anchor=False)
        if found.details:
            st.markdown("  \n".join(found.details))
        if found.causes and trusted():
            offer_teaching(card.name)
        st.caption(f"From {count:,} saved checks. Dashed lines show what is usual for this model.")


def _show_evidence(card: Card) -> None:
    if not card.graded:
        return
    evidence, link = store_evidence(card), {"set": "store", "model": card.name}
    with st.container(border=True):
        st.subheader("Our store", anchor=False)
        if evidence.predictions is None:
            st.markdown("Answer a round's hand checks and spot checks, to learn how often it is right here.")
            return
        st.markdown(evidence.note)
        with st.container(horizontal=True):
            for page, label, icon in _EVIDENCE_PAGES:
                st.page_link(f"pages/{page}.py", label=label, icon=f":material/{icon}:", query_params=link)


def warn_of_drift() -> None:
    """For other pages: the notice of each model that has gone stale, and nothing about the rest."""
    counts = check_counts()
    for card in offered_cards():
        if (card.name, card.version) in counts and sets_of(card) and (found := saved_drift(card)).causes:
            words = f"{card.title}: {found.headline.lower()}. {' '.join(found.causes)}"
            st.warning(escape(words), icon=":material/warning:")
            link_to_store("monitoring", "See what has changed", "monitoring", watch=card.name)


def _show_charts(found: Drift, card: Card) -> None:
    cells = [*st.columns(2, border=True), *st.columns(2, border=True)]
    for cell, signal in zip(cells, found.signals, strict=False):
        with cell:
            st.markdown(f"**{signal.title}**", help=HELP[signal.title])
            if signal.by_day:
                show_chart(_by_day(signal), f"{signal.title} by day")
            else:
                st.caption(f"Nothing is saved yet. The usual share is {signal.reference:.0%}.")
            if signal.missing and not signal.raised:
                st.caption(
                    f"{len(signal.recent)} of the {signal.needed} {COUNTED[signal.title]} that it needs."
                )
    with cells[-1]:
        st.markdown(
            "**Mix of answers**", help="A store's own mix may rightly differ, so this raises no notice."
        )
        show_chart(_mix(found, card), "The mix of answers by day, after the usual mix")


def _show_saved(card: Card, count: int) -> None:
    """`count` are this very model's. The others under its name are of models that it replaced."""
    total = sum(saved for (name, _), saved in check_counts().items() if name == card.name)
    target = f"the checks saved with {card.title} ({total:,})"
    if earlier := total - count:
        st.caption(f"Checks with an earlier model of this name ({earlier:,}) do not count for this one.")
        target += ", with those of earlier models of that name"
    if total:
        offer_deletion(
            "Delete these checks", f"checks-{card.name}", target, partial(delete_checks, card.name)
        )


def _by_day(signal: Signal) -> go.Figure:
    bars = go.Bar(x=list(signal.by_day), y=signal.daily_shares, marker_color=charts.ACCENT, width=0.6)
    chart = charts.figure([bars], 220, _DAYS, {"range": [0, 1.02], "tickformat": ".0%"})
    return chart.add_hline(signal.reference, line={"color": charts.CONTRAST, "dash": "dash"})


def _mix(found: Drift, card: Card) -> go.Figure:
    shares = np.array([found.reference_mix, *found.mix_by_day.values()])
    shown = np.sort(np.argsort(-shares.sum(axis=0))[:MIX_CLASSES])
    series = {card.classes[index]: shares[:, index] for index in shown}
    if len(card.classes) > MIX_CLASSES:
        series["others"] = 1 - shares[:, shown].sum(axis=1)
    bars = [
        go.Bar(
            name=charts.label(title_of(name)),
            x=["Usual", *found.mix_by_day],
            y=values,
            marker_color=GRADE_COLOURS.get(name, charts.series_colour(index)),
        )
        for index, (name, values) in enumerate(series.items())
    ]
    return charts.figure(bars, 220, _DAYS, {"tickformat": ".0%"}, barmode="stack", showlegend=True)
