"""The parts of the Shelf check page."""

import base64
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import pandas as pd
import streamlit as st

from fresh.cards import DEFAULT_MODEL, Card
from fresh.checking import Source, check_each
from fresh.costs.scenario import Scenario
from fresh.data.examples import example
from fresh.shelf import ShelfRow, listing, shelf_rows, totals, worst_first
from fresh.store.checks import save_checks
from fresh.subjects import OPENS_ON, SUBJECTS, Subject, Task
from fresh.ui.access import may_use_taught, offered_cards
from fresh.ui.checks import ready
from fresh.ui.tables import csv_button
from fresh.ui.text import escape
from fresh.ui.uploads import Upload
from fresh.ui.verdict import ACTION_LOOKS
from fresh.ui.visit import visit

FEW_SKIPPED = 5
ROW_BYTES = 5_000  # About, with its thumbnail.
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
    skipped: Sequence[str] = ()  # A sentence for each file that is no photo.


@dataclass
class _Job:
    key: object = None
    rows: dict[int, ShelfRow] = field(default_factory=dict)  # By place: a stopped run may still add its last.
    saved: bool = False


@dataclass
class _Work:
    """The job is replaced whole, so that a run that is stopping cannot add its rows to the next."""

    job: _Job = field(default_factory=_Job)

    @property
    def nbytes(self) -> int:
        return len(self.job.rows) * ROW_BYTES


def shelf_of(upload: Upload, task: Task) -> Shelf:
    """The visitor's photos, or the examples until they bring some."""
    if upload.batch.files:
        return Shelf(upload.batch.id, upload.found.photos, own=True, skipped=upload.found.skipped)
    examples = map(example, OPENS_ON[task].examples)
    return Shelf(task, [(each.name, lambda each=each: each.data) for each in examples], own=False)  # type: ignore[misc]


def check_shelf(
    shelf: Shelf, model: Card, scenarios: Callable[[Subject], Scenario], save: bool
) -> list[ShelfRow]:
    """Carries on where it was after a click, a lost connection or a reload."""
    # With `auto`, any model and any subject's scenario may answer.
    versions = [card.version for card in (model, *offered_cards(model.about.task))]
    key = (shelf.key, model.name, versions, list(map(scenarios, SUBJECTS.values())), save)
    work = visit().of(_Work)
    job = work.job
    if job.key != key:
        job = work.job = _Job(key)
    done, total = len(job.rows), len(shelf.sources)
    if done < total:
        ready(model)
        bar = st.progress(0.0, "Checking")
        results = check_each(shelf.sources[done:], model.name, scenarios, use_taught=may_use_taught())
        for number, row in enumerate(shelf_rows(results, save), start=done + 1):
            job.rows[number] = row
            bar.progress(number / total, f"Checked {number:,} of {total:,}")
        bar.empty()
    if save and not job.saved:
        save_checks(row.saved for row in list(job.rows.values()) if row.saved)
        job.saved = True
    if save:
        st.caption(":material/save: Saved for Monitor.")
    return worst_first(list(job.rows.values()))


def show_shelf(rows: list[ShelfRow], shelf: Shelf, model: Card, scenario: Scenario) -> None:
    if not shelf.own:
        st.caption("These are examples.")
    _show_skipped(shelf.skipped)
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
    frame["Food"] = [(row.record["food"] or "").capitalize() or None for row in rows]
    food, graded = ["Food"] * (model.name == DEFAULT_MODEL), ["Spoiled", "Expected revenue"] * model.graded
    share = st.column_config.NumberColumn(format="percent", step=0.001)
    st.dataframe(
        frame[["Photo", "Outcome", *food, "Likeliest", "Chance", *graded, "File", "Note"]],
        hide_index=True,
        row_height=60,
        placeholder="–",
        column_config={
            "Photo": st.column_config.ImageColumn(),
            "File": st.column_config.TextColumn(width=150),
            "Chance": share,
            "Spoiled": share,
            "Expected revenue": st.column_config.NumberColumn(
                format="%.2f", help="Price × chance of purchase."
            ),
        },
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        csv_button(table, "shelf")
        st.caption("Worst first. Click a heading to sort.")


def _show_skipped(skipped: Sequence[str]) -> None:
    if skipped:
        title = f"{len(skipped):,} skipped, and not in the table"
        with st.expander(title, expanded=len(skipped) <= FEW_SKIPPED, icon=":material/warning:"):
            st.text("\n".join(skipped))


def _data_url(jpeg: bytes) -> str | None:
    return f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}" if jpeg else None
