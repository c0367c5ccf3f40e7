"""Controls and tables that both analysts' pages use."""

from collections.abc import Callable, Mapping, Sequence

import streamlit as st

from fresh.costs.scenario import STUDY_DAY
from fresh.evaluation.comparison import Comparison
from fresh.evaluation.entrants import DEFAULT_SET
from fresh.evaluation.outcome import Outcome
from fresh.evaluation.stored import EVALUATION_SETS
from fresh.evaluation.table import Table
from fresh.ui.text import escape

MCC_HELP = (
    "Misclassification cost: the money lost to mistakes, and to hand checks when they are on. "
    f"Scaled to {STUDY_DAY} photos, the study's business day. Lower is better."
)
RULE_HELP = (
    "**Likeliest grade** takes the usual action for the most probable grade. **Lowest cost** takes the "
    "action with the lowest expected cost, so it discards a piece on a small chance that it is spoiled."
)


def linked_choice(label: str, options: Sequence[str], default: str, key: str, help: str) -> str:
    """A choice that lives in the URL. Streamlit would drop a mangled value without a word."""
    asked = st.query_params.get(key)
    mangled = key not in st.session_state and asked is not None and asked not in options
    with st.container(width="content"):
        chosen = st.segmented_control(
            label, options, default=default, required=True, key=key, help=help, bind="query-params"
        )
        if mangled:
            st.warning(escape(f"The link asks for {str(asked)[:40]!r}, which is not on offer."))
    return chosen


def choose_set(names: Sequence[str]) -> str:
    if len(names) == 1:
        return names[0]
    help = "\n\n".join(f"**{name}**: {EVALUATION_SETS[name]}" for name in names)
    return linked_choice("Photo set", names, DEFAULT_SET if DEFAULT_SET in names else names[0], "set", help)


def choose_outcome(comparison: Comparison, key: str) -> Outcome:
    """One model's outcome; by default the cheapest, whichever that becomes."""
    titles = {outcome.entrant.name: outcome.entrant.title for outcome in comparison.outcomes}
    name = st.selectbox("Model", titles, None, titles.__getitem__, key=key, placeholder="The cheapest")
    return next((each for each in comparison.outcomes if each.entrant.name == name), comparison.best)


def show_table(table: Table, titled: bool = True) -> None:
    if titled:
        st.markdown(f"**{escape(table.title)}**")
    cells = zip(*([escape(cell) for cell in row] for row in table.text_rows()), strict=True)
    st.table(dict(zip(map(escape, table.columns), map(list, cells), strict=True)), border="horizontal")
    if table.note:
        st.caption(escape(table.note))


def open_tab_only(tabs: Mapping[str, Callable[[], None]], key: str) -> None:
    """Hidden tabs cost nothing, which keeps an edit quick."""
    for tab, draw in zip(st.tabs(list(tabs), key=key, on_change="rerun"), tabs.values(), strict=True):
        if tab.open:
            with tab:
                draw()


def csv_button(table: Table, name: str) -> None:
    st.download_button(
        "CSV", table.to_csv, f"fresh-{name}.csv", "text/csv", icon=":material/download:", on_click="ignore"
    )
