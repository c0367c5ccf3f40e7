"""The yearly case on one page, for a terminal, and as JSON."""

import math
from dataclasses import replace
from datetime import date
from typing import Any

from fresh.business.example import EXAMPLE
from fresh.business.fields import CHAIN_FIELDS, TODAY_KEYS
from fresh.business.turning import turning_points
from fresh.business.year import Year
from fresh.reports import case_findings as findings
from fresh.reports import case_tables as tables
from fresh.reports.case_waterfall import bars, span
from fresh.reports.charts import ACCENT
from fresh.reports.rendering import render

TURNING_POINTS, PRODUCTS_ON_PAPER = 6, 5
_TODAY = {key for rows in TODAY_KEYS.values() for keys in rows for key in keys}


def one_page(year: Year) -> str:
    """HTML without scripts, which prints on one sheet of A4 or Letter."""
    case, drawn, points = year.case, bars(year), turning_points(year)[:TURNING_POINTS]
    (low, high), marks = span(drawn), {key: "" if key in case.given else tables.STAR for key in CHAIN_FIELDS}
    shown = {key: case.show(field, case.numbers[key]) + marks[key] for key, field in CHAIN_FIELDS.items()}
    return render(
        "case_summary.html",
        accent=ACCENT,
        today=date.today(),
        case=case,
        stores=findings.counted(case.numbers["stores"], "store"),
        headline=findings.headline(year),
        scope=findings.scope(year),
        warnings=findings.warnings(year),
        figures=findings.figures(year),
        bars=[
            (bar, 100 * (bar.ends[0] - low) / (high - low), 100 * abs(bar.amount) / (high - low))
            for bar in drawn
        ],
        turning=findings.turning(year, points),
        points=tables.turning_points(year, points),
        ways=tables.ways(year),
        products=tables.main_products(year, PRODUCTS_ON_PAPER),
        example=case.products == EXAMPLE.products,
        assumptions={field.label: shown[key] for key, field in CHAIN_FIELDS.items() if key not in _TODAY},
        practice={kind: [[shown[key] for key in keys] for keys in rows] for kind, rows in TODAY_KEYS.items()},
        basis=[*findings.basis(year), findings.INTERVAL_HELP, findings.METHOD[-1]],
    )


def as_text(year: Year) -> str:
    points, products = turning_points(year)[:TURNING_POINTS], tables.products(year)
    if len(products.rows) > 20:
        products = replace(products, title="The 20 products that gain most", rows=products.rows[:20])
    parts = [
        "\n".join([findings.headline(year) + ".", *findings.scope(year), *findings.warnings(year)]),
        "\n".join(f"{each.label}: {each.value} ({' '.join(each.note)})" for each in findings.figures(year)),
        *(table.to_text() for table in (tables.waterfall(year), tables.ways(year), products) if table.rows),
        tables.turning_points(year, points).to_text() if points else findings.turning(year, points),
        tables.assumptions(year).to_text(),
        "\n".join([*findings.basis(year), findings.INTERVAL_HELP]),
    ]
    return "\n\n".join(parts)


def as_json(year: Year) -> dict[str, Any]:
    case, gains, used = (
        year.case,
        dict(zip(year.measured, year.gains.tolist(), strict=True)),
        set(year.products),
    )
    totals = ("takings", "wasted_cost", "wasted_kg", "spoiled_sold", "hours")
    return {
        "client": case.client,
        "currency": case.currency,
        "saving": year.saving,
        "saving_interval": year.saving_interval,
        "saving_on_all_products": year.saving_on_all,
        "setup_cost": year.setup_cost,
        "payback_months": _finite(year.payback_months),
        "food_saved_kg": year.food_saved_kg,
        "spoiled_sold": year.spoiled_sold,
        "spoiled_sold_interval": year.spoiled_sold_interval,
        "checked_share": _finite(year.checked_share),
        "waterfall": year.waterfall,
        "ways": {
            name: {"against_today": year.against_today[name]}
            | {key: float(getattr(way, key).sum()) for key in totals}
            for name, way in year.ways.items()
        },
        "turning_points": [
            {"name": each.key, "now": each.now, "turns_at": each.turns_at} for each in turning_points(year)
        ],
        "numbers": case.numbers,
        "assumed": [key for key in case.numbers if key not in case.given],
        "products": [
            {
                "name": each.name,
                "model": each.model or None,
                "used": each in used,
                "gain": gains.get(each),
                "numbers": each.numbers,
                "assumed": [key for key in each.numbers if key not in each.given],
                "intervals": dict(each.intervals),
            }
            for each in case.products
        ],
        "warnings": findings.warnings(year),
    }


def _finite(number: float) -> float | None:
    return number if math.isfinite(number) else None
