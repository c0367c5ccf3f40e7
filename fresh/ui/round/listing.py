"""Every item of the round, the worst first, and what the shelf should bring in."""

from collections import Counter, defaultdict

import pandas as pd
import streamlit as st

from fresh.rounds import words
from fresh.rounds.money import money_in_each
from fresh.store.round_items import WORST_FIRST, Item
from fresh.store.round_totals import tallies
from fresh.ui.round.clipboard import Shown
from fresh.ui.round.papers import record_button
from fresh.ui.round.sketch import data_url
from fresh.ui.text import escape

MOST_ROWS = 2_000
_ALWAYS = ("Outcome", "File")


def show_listing(shown: Shown) -> None:
    if not (items := shown.log.items(shown.round.id, worst_first=True, limit=MOST_ROWS)):
        st.caption("No photo has been checked yet.")
        return
    total = _show_totals(shown)
    frame = pd.DataFrame([_row(shown, item) for item in items])
    share = st.column_config.NumberColumn(format="percent", step=0.001)
    st.dataframe(
        frame[[name for name in frame if name in _ALWAYS or frame[name].notna().any()]],
        hide_index=True,
        row_height=60,
        placeholder="–",
        column_config={
            "Picture": st.column_config.ImageColumn(),
            "File": st.column_config.TextColumn(width=150),
            "Chance": share,
            "Spoiled": share,
            "Price": st.column_config.NumberColumn(format="%.2f"),
            "Expected revenue": st.column_config.NumberColumn(
                format="%.2f", help="Price × chance of purchase."
            ),
        },
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        record_button(shown, "csv")
        rest = f" These are the first {MOST_ROWS:,}; the CSV has all {total:,}." * (total > MOST_ROWS)
        st.caption(f"Worst first. Click a heading to sort.{rest}")


def _show_totals(shown: Shown) -> int:
    counts, takings = Counter[str](), defaultdict[str, dict[str, float]](dict)
    for each in tallies(shown.log, shown.round.id):
        counts[each.outcome] += each.items
        if each.revenue:
            takings[each.outcome][each.currency] = takings[each.outcome].get(each.currency, 0) + each.revenue
    with st.container(horizontal=True):
        for outcome in filter(counts.get, WORST_FIRST):
            expected = escape(f"{money_in_each(takings[outcome])} expected") if takings[outcome] else None
            title, count = words.OUTCOMES[outcome], f"{counts[outcome]:,}"
            st.metric(title, count, expected, "off", delta_arrow="off", border=True)
    return counts.total()


def _row(shown: Shown, item: Item) -> dict[str, object]:
    return {
        "Picture": data_url(shown.pictures.thumbnail(item)),
        "Outcome": words.OUTCOMES[item.outcome],
        "Product": item.name or None,
        "Price": item.price,
        "Date": item.day,
        "Likeliest": item.label,
        "Chance": item.chance,
        "Spoiled": item.spoiled,
        "Found": item.found,
        "Done": words.progress_text(item) or None,
        "Expected revenue": item.revenue if item.action else None,
        "Photo": item.photo,
        "Item": item.place if item.places > 1 else None,
        "File": item.file,
        "Note": item.message or None,
    }
