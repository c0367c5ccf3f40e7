"""The tour's second half: from one mistake to a chain's year, and the pilot that would prove it."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

import plotly.graph_objects as go
import streamlit as st

from fresh.business.year import Year
from fresh.cards import shipped_card
from fresh.costs.scenario import Scenario
from fresh.demo import story
from fresh.demo.chain import FOLLOWED, has_example_products, with_incident_cost
from fresh.demo.pilot import targets
from fresh.demo.store import WEEKS
from fresh.demo.summary import client_summary
from fresh.errors import FreshError
from fresh.evaluation.outcome import Outcome
from fresh.predictions import STORE_SET
from fresh.reports import case_waterfall, charts
from fresh.reports.case_findings import on_example
from fresh.reports.glossary import MCC, MCC_HELP, PER_DAY
from fresh.rounds.evidence import store_note
from fresh.subjects import Task
from fresh.ui.access import offered_cards
from fresh.ui.case.answer import show_answer
from fresh.ui.case.state import draft, replace_case
from fresh.ui.charts import show_chart
from fresh.ui.scenario import desk, set_scenario
from fresh.ui.tables import show_table
from fresh.ui.text import escape
from fresh.ui.tour.photos import exhibits, say

ASSUMED = FOLLOWED.numbers["incident_cost"]
INCIDENT_COSTS = (10.0, 30.0, 100.0, 300.0, 1_000.0, 3_000.0, 10_000.0)


def show_mistakes() -> None:
    scenario = _scenario()
    for column, mistake in zip(st.columns(3, border=True), story.mistakes(scenario), strict=True):
        column.metric(mistake.title, escape(scenario.money(mistake.cost)))
        column.caption(escape(mistake.why))
    outcome = story.measured(scenario)
    words, chart = st.columns([1, 1.3], gap="large")
    with words:
        say(story.on_cost(outcome))
        st.caption(escape(story.on_evidence(outcome)))
        st.page_link("pages/costs.py", label="Open the whole cost table", icon=":material/payments:")
    with chart:
        _show_ways(outcome)


def show_what_if() -> None:
    scenario = _scenario()
    left, right = st.columns([1, 1.3], gap="large")
    cost = left.select_slider(
        "What it costs when a customer buys spoiled meat",
        sorted({*INCIDENT_COSTS, scenario.incident_cost}),
        scenario.incident_cost,
        partial(scenario.money, decimals=0),
        key="tour-incident",
    )
    if cost != scenario.incident_cost:
        replace_case(with_incident_cost(draft().case, cost))
        set_scenario(scenario := replace(scenario, incident_cost=cost), FOLLOWED.subject)
    before, now = story.measured(replace(scenario, incident_cost=ASSUMED)), story.measured(scenario)
    with left:
        say(story.on_change(before, now))
        st.caption("The new value also holds for the next steps, and on Check and Costs.")
    with right:
        _show_ways(now)
    risk = now.spoiled_on_sale
    figures = {
        MCC: scenario.short_money(now.mcc),
        "Test photos left to a hand check": f"{now.checked_share:.0%}",
        "Spoiled ones put on sale": f"{risk.missed_photos:,} of {risk.photos:,}",
    }
    for column, (title, value) in zip(st.columns(3, border=True), figures.items(), strict=True):
        column.metric(title, escape(value))
    with st.expander("Is the most accurate model the cheapest?", icon=":material/balance:"):
        show_table(story.studied_models(scenario))


def show_year() -> None:
    year = _year()
    show_answer(year)
    chart, words = st.columns([1.6, 1], gap="large")
    with words:
        st.markdown(escape(story.on_incidents(year.case)))
        if has_example_products(year.case) and not on_example(year):  # The slider has changed them.
            st.markdown("The products and prices are an example, and the client's may change the answer.")
        st.page_link(
            "pages/costs.py",
            label="Put in the client's own numbers",
            icon=":material/savings:",
            query_params={"view": "year"},
        )
    with chart:
        show_chart(case_waterfall.chart(year), "Where the money comes from, from today to the saving a year.")


def show_pilot() -> None:
    year = _year()
    goals, means = st.columns([1.5, 1], gap="large")
    with goals:
        say("Fresh has not been measured in a real store. A few weeks of rounds in one would settle this:")
        if (table := targets(year)).rows:
            show_table(table, titled=False)
    with means:
        download = st.empty()
        with st.container(border=True, gap="xsmall"):
            st.markdown(f"**The demo store, after {WEEKS} simulated weeks**")
            st.markdown(f"For meat, {escape(store_note(shipped_card(FOLLOWED.model)))}")
            st.page_link("pages/round.py", label="This morning's round", icon=":material/checklist:")
            st.page_link(
                "pages/results.py",
                label="How often Fresh was right there",
                icon=":material/grid_on:",
                query_params={"set": STORE_SET, "model": FOLLOWED.model},
            )
    pictures = []
    with download.container(), suppress(FreshError):  # With no models, the money still makes a page.
        pictures = exhibits()
    download.download_button(
        "Download the one-page summary",
        partial(client_summary, year, pictures),
        "fresh-summary.html",
        "text/html",
        type="primary",
        icon=":material/download:",
        on_click="ignore",
        width="stretch",
    )


def _scenario() -> Scenario:
    return desk().scenario(FOLLOWED.subject)


def _year() -> Year:
    return Year(draft().case, offered_cards(Task.GRADE))


def _show_ways(outcome: Outcome) -> None:
    costs = {"With Fresh": outcome.mcc} | outcome.baseline_mccs
    bars = go.Bar(
        x=list(costs.values()),
        text=[charts.label(outcome.scenario.money(cost, 0)) for cost in costs.values()],
        marker={"color": [charts.ACCENT, *[charts.MUTED] * (len(costs) - 1)], "cornerradius": 4},
        orientation="h",
        textposition="outside",
        textfont={"size": 15},
        hoverinfo="skip",
    )
    across = {"visible": False, "range": [min(0, *costs.values()), 1.35 * max(costs.values())]}
    down = charts.named_axis(list(costs), autorange="reversed", tickfont={"size": 14})
    st.markdown(f"**{MCC}** {PER_DAY}", help=MCC_HELP)
    show_chart(charts.figure([bars], 220, across, down), "The cost with Fresh, and with each fixed rule.")
