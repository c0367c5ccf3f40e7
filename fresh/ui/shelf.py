"""The parts of the Shelf check page."""

import base64
from dataclasses import dataclass, field

import pandas as pd
import streamlit as st

from fresh.cards import Card
from fresh.checking import Source, check_each
from fresh.costs.scenario import Scenario
from fresh.data.examples import example
from fresh.shelf import ShelfRow, listing, shelf_rows, totals, worst_first
from fresh.store.checks import save_checks
from fresh.subjects import DEFAULT_SUBJECTS, Task
from fresh.ui.tables import csv_button
from fresh.ui.text import escape
from fresh.ui.uploads import upload_photos
from fresh.ui.verdict import ACTION_LOOKS, ready

OUTCOMES = {name: words for name, (_, _, words) in ACTION_LOOKS.items()} | {
    "error": "Unreadable",
    "refused": "No answer",
    "unfamiliar": "Unfamiliar",
    "ok": "Recognised",
}


@dataclass(frozen=True)
class Shelf:
    key: object  # Equal for the same photos.
    sources: list[Source]
    own: bool


@dataclass
class _Job:
    """One object, so that a click cannot stop a run between naming a new job and dropping the old rows."""

    key: object
    rows: dict[int, ShelfRow] = field(default_factory=dict)  # By place: a stopped run may still add its last.
    saved: bool = False


def pick_shelf(task: Task) -> Shelf:
    """The visitor's photos, which stay when they leave the page. The examples until they bring some."""
    upload = upload_photos("shelf")
    if upload.files:
        st.session_state["shelf"] = Shelf(upload.key, upload.photos(), own=True)
    if "shelf" in st.session_state:
        return st.session_state["shelf"]
    examples = map(example, DEFAULT_SUBJECTS[task].examples)
    return Shelf(task, [(each.name, lambda each=each: each.data) for each in examples], own=False)  # type: ignore[misc]


def check_shelf(shelf: Shelf, model: Card, scenario: Scenario, save: bool) -> list[ShelfRow]:
    """Carries on where it was when a click interrupts it."""
    key = (shelf.key, model.name, model.stored_as, scenario, save)
    job: _Job | None = st.session_state.get("shelf_job")
    if job is None or job.key != key:
        job = st.session_state["shelf_job"] = _Job(key)
    done, total = len(job.rows), len(shelf.sources)
    if done < total:
        ready(model)
        bar = st.progress(0.0, "Checking")
        results = check_each(shelf.sources[done:], model.name, scenario)
        for number, row in enumerate(shelf_rows(results, save), start=done + 1):
            job.rows[number] = row
            bar.progress(number / total, f"Checked {number:,} of {total:,}")
        bar.empty()
    if save and not job.saved:
        save_checks(row.saved for row in job.rows.values() if row.saved)
        job.saved = True
        st.toast("Saved for Monitor.", icon=":material/monitoring:")
    return worst_first(job.rows.values())


def show_shelf(rows: list[ShelfRow], shelf: Shelf, model: Card, scenario: Scenario) -> None:
    if not rows:
        st.info("There are no photos among those files.", icon=":material/image:")
        return
    with st.container(horizontal=True):
        for outcome, count, revenue in totals(rows, scenario).rows:
            takings = escape(f"{scenario.money(revenue)} expected") if model.graded else None
            st.metric(OUTCOMES[outcome], f"{count:,}", takings, "off", delta_arrow="off", border=True)
    table = listing(rows, scenario)
    frame = pd.DataFrame(table.rows, columns=list(table.columns)).replace({"Outcome": OUTCOMES})
    frame["Photo"] = [_data_url(row.thumbnail) for row in rows]
    graded = ["Spoiled", "Expected revenue"] * model.graded
    share = st.column_config.NumberColumn(format="percent", step=0.001)
    st.dataframe(
        frame[["Photo", "Outcome", "Likeliest", "Chance", *graded, "File", "Note"]],
        hide_index=True,
        row_height=60,
        placeholder="–",
        column_config={
            "Photo": st.column_config.ImageColumn(),
            "Chance": share,
            "Spoiled": share,
            "Expected revenue": st.column_config.NumberColumn(
                format="%.2f", help="Price × chance of purchase."
            ),
        },
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        csv_button(table, "shelf")
        st.caption("Worst first. Click a heading to sort." + " These are examples." * (not shelf.own))


def _data_url(jpeg: bytes) -> str | None:
    return f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}" if jpeg else None
