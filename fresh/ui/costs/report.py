"""The state of the Costs page as one HTML file that needs no network."""

import math
from collections.abc import Sequence
from datetime import date
from html import escape

import plotly.graph_objects as go
from plotly.offline import get_plotlyjs

from fresh.costs import sensitivity
from fresh.evaluation.comparison import Comparison
from fresh.predictions import EVALUATION_SETS
from fresh.reports import cost_tables, findings
from fresh.reports.glossary import MCC_HELP
from fresh.tables.table import Table
from fresh.ui.charts import ACCENT, CONFIG
from fresh.ui.costs import figures

_STYLE = f"""
body {{ font: 16px/1.5 system-ui, sans-serif; color: #1B2628 }}
body {{ max-width: 52rem; margin: 2rem auto; padding: 0 1rem }}
h1 {{ line-height: 1.2 }}
h2 {{ margin-top: 2.5rem; border-bottom: 2px solid {ACCENT}; break-after: avoid }}
section {{ overflow-x: auto; break-inside: avoid }}
table {{ border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums }}
th, td {{ padding: 0.35rem 0.6rem; border-bottom: 1px solid #D9E0DD; text-align: right }}
th:first-child, td:first-child {{ text-align: left; padding-left: 0 }}
.note {{ color: #566668; font-size: 0.875rem }}
"""


def html_report(comparison: Comparison, caveats: Sequence[str], compared: Sequence[Table]) -> str:
    scenario, best = comparison.scenario, comparison.best
    swings = best.swings()
    swept = sensitivity.sweep(comparison.mccs_under, scenario, swings[0].key)
    basis = (
        f"Photo set: {comparison.set_name}. {EVALUATION_SETS[comparison.set_name]} "
        f"Rule: {str(comparison.policy).lower()}."
    )
    body = [
        _note(f"Fresh cost report, {date.today()}"),
        _tag("h1", findings.headline(comparison)),
        *(_tag("p", text) for text in (findings.recommendation(comparison), findings.safety(best))),
        *(_tag("p", text) for text in (*findings.changed_actions(scenario), *caveats)),
        _note(basis),
        _chart(figures.ranking(comparison)),
        _table(cost_tables.ranking(comparison)),
        _note(f"MCC. {MCC_HELP}"),
        _table(cost_tables.uncertainty(comparison)),
        _tag("h2", "Does it pay?"),
        _tag("p", findings.business_case(best)),
        "" if math.isnan(best.day.cost) else _chart(figures.break_even(best)),
        *map(
            _table,
            (cost_tables.baselines(comparison), cost_tables.rules(best), cost_tables.money_spent(best)),
        ),
        _tag("h2", "What if the assumptions are wrong?"),
        _tag("p", findings.biggest_swing(swings, scenario)),
        _chart(figures.tornado(swings, best)),
        _note(sensitivity.TORNADO_RANGES),
        _tag("p", findings.flips(swept, comparison)),
        _chart(figures.sweep(swept, comparison)),
        *map(_table, compared),
        _tag("h2", "What this rests on"),
        *map(
            _table,
            (
                cost_tables.assumptions(scenario),
                cost_tables.costs_per_item(scenario),
                cost_tables.study(scenario),
            ),
        ),
        _note("A photo cannot prove that food is safe. Use-by dates come first."),
    ]
    return (
        '<!doctype html><html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1"><title>Fresh cost report</title>'
        f"<style>{_STYLE}</style><script>{get_plotlyjs()}</script></head><body>{''.join(body)}</body></html>"
    )


def _tag(name: str, text: str) -> str:
    return f"<{name}>{escape(text)}</{name}>"


def _note(text: str) -> str:
    return f'<p class="note">{escape(text)}</p>'


def _table(table: Table) -> str:
    rows = [("th", list(table.columns)), *(("td", row) for row in table.text_rows())]
    cells = "".join(f"<tr>{''.join(_tag(kind, cell) for cell in row)}</tr>" for kind, row in rows)
    return f"<section>{_tag('h3', table.title)}<table>{cells}</table>{_note(table.note)}</section>"


def _chart(chart: go.Figure) -> str:
    # Streamlit's template holds stand-in colours that only its own front end replaces.
    chart.update_layout(template="plotly_white")
    return f"<section>{chart.to_html(full_html=False, include_plotlyjs=False, config=CONFIG)}</section>"
