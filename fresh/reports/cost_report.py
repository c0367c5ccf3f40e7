"""The state of the Costs page as one HTML file that needs no network."""

import math
from collections.abc import Sequence
from datetime import date

import plotly.graph_objects as go
from markupsafe import Markup
from plotly.offline import get_plotlyjs

from fresh.costs import sensitivity
from fresh.evaluation.advice import advise
from fresh.evaluation.comparison import Comparison
from fresh.predictions import EVALUATION_SETS, set_title
from fresh.reports import advice, cost_figures, cost_tables, findings
from fresh.reports.charts import ACCENT, CONFIG
from fresh.reports.glossary import MCC_HELP
from fresh.reports.rendering import render
from fresh.tables.table import Table


def html_report(comparison: Comparison, caveats: Sequence[str], compared: Sequence[Table]) -> str:
    scenario, best, given = comparison.scenario, comparison.best, advise(comparison)
    swings = best.swings()
    swept = sensitivity.sweep(comparison.mccs_under, scenario, swings[0].key)
    return render(
        "cost_report.html",
        accent=ACCENT,
        plot=_plot,
        plotly_js=Markup(get_plotlyjs()),
        today=date.today(),
        comparison=comparison,
        headline=advice.headline(comparison, given),
        summary=[
            advice.recommendation(comparison, given),
            advice.safety(best, given),
            *findings.changed_actions(best),
            *caveats,
        ],
        set_title=set_title(comparison.set_name),
        set_description=EVALUATION_SETS[comparison.set_name],
        ranking_chart=cost_figures.ranking(comparison, given.baseline),
        ranking=cost_tables.ranking(comparison),
        mcc_help=MCC_HELP,
        uncertainty=cost_tables.uncertainty(comparison),
        business_case=findings.business_case(best),
        break_even_chart=None if math.isnan(best.day.cost) else cost_figures.break_even(best),
        business_tables=[
            cost_tables.baselines(comparison),
            cost_tables.rules(best),
            cost_tables.money_spent(best),
        ],
        biggest_swing=findings.biggest_swing(swings, scenario),
        tornado_chart=cost_figures.tornado(swings, best),
        tornado_ranges=sensitivity.TORNADO_RANGES,
        flips=findings.flips(swept, comparison),
        sweep_chart=cost_figures.sweep(swept, comparison),
        compared=compared,
        basis=[
            cost_tables.assumptions(scenario, comparison.subject),
            cost_tables.costs_per_item(scenario),
            *cost_tables.references(comparison),
        ],
    )


def _plot(chart: go.Figure) -> Markup:
    # Streamlit's template holds stand-in colours that only its own front end replaces.
    chart.update_layout(template="plotly_white")
    return Markup(chart.to_html(full_html=False, include_plotlyjs=False, config=CONFIG))
