"""Teaching while it runs, and its report."""

from typing import Any

import streamlit as st

from fresh.store.models import taught_cards
from fresh.teaching.jobs import Job
from fresh.teaching.report import Report
from fresh.ui.access import trusted
from fresh.ui.state import choose_model
from fresh.ui.teach.draft import Draft
from fresh.ui.teach.photos import show_skipped
from fresh.ui.text import escape


@st.fragment(run_every=1)
def show_progress(
    job: Job[Any], name: str, doing: str = "Teaching", last: str = "Learning, and testing the result"
) -> None:
    if job.done.is_set() or not trusted():
        st.rerun()
    with st.container(border=True):
        st.subheader(f"{doing} {escape(name)}", anchor=False)
        st.progress(job.share or 0.0, last if job.share == 1 else _stage(job))
        st.caption("You can leave this page. The result will be here when you come back.")
        # Once the photos are read, it runs to its end.
        if st.button("Stop", icon=":material/stop:", disabled=job.stopping or job.share == 1):
            job.stopping = True


def _stage(job: Job[Any]) -> str:
    if job.stopping:
        return "Stopping"
    if job.share is None:
        return "Waiting for another model to be taught"
    return f"Reading the photos: {job.share:.0%}" if job.share else "Preparing the model"


def show_report(report: Report, draft: Draft) -> None:
    if report.card.stored_as not in [card.stored_as for card in taught_cards()]:  # Deleted or replaced since.
        draft.job = None
        st.rerun()
    with st.container(border=True):
        st.subheader(f":green[:material/check_circle:] {escape(report.card.name)} is ready", anchor=False)
        with st.container(horizontal=True):
            st.metric("Accuracy before", "–" if report.before is None else f"{report.before:.1%}")
            st.metric("Accuracy after", f"{report.after:.1%}")
            st.metric("Photos learned", f"{sum(report.counts.values()):,}")
        st.caption(f"Measured on {report.basis}.")
        if report.card.foods:
            st.markdown(f"Check and Round now use it for **{', '.join(report.card.foods)}**.")
        late = "Files that arrived after teaching began are not in this model. They wait under Teach another."
        for warning in [late] * bool(draft.uploads) + report.warnings:
            st.warning(escape(warning), icon=":material/warning:")
        show_skipped(report.skipped)
        with st.container(horizontal=True):
            if st.button("Try it", type="primary", icon=":material/photo_camera:"):
                choose_model(report.card)
                st.switch_page("pages/check.py" if report.card.graded else "pages/scale.py")
            if st.button("Teach another"):
                draft.job = None
                st.rerun()
