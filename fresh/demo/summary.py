"""The one page that a presenter leaves with the client."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np

from fresh.business.year import Year
from fresh.demo.chain import has_example_products
from fresh.demo.pilot import targets
from fresh.demo.story import on_incidents
from fresh.photos.pixels import fit, to_jpeg
from fresh.reports import case_findings as findings
from fresh.reports.case_waterfall import bars
from fresh.reports.charts import ACCENT
from fresh.reports.rendering import render

PICTURE_SIDE = 560


@dataclass(frozen=True, eq=False)
class Exhibit:
    pixels: np.ndarray
    action: str
    sentence: str
    credit: str

    @property
    def source(self) -> str:
        jpeg = to_jpeg(fit(self.pixels, PICTURE_SIDE), 82)
        return f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"


def client_summary(year: Year, exhibits: Sequence[Exhibit]) -> str:
    """HTML without scripts, which prints on one sheet of A4 or Letter."""
    case = year.case
    return render(
        "client_summary.html",
        accent=ACCENT,
        today=date.today(),
        client=case.client,
        example=has_example_products(case),
        stores=findings.counted(case.numbers["stores"], "store"),
        headline=findings.headline(year),
        scope=[*findings.scope(year), on_incidents(case)],
        warnings=findings.warnings(year),
        figures=findings.figures(year),
        exhibits=exhibits,
        bars=bars(year),
        targets=targets(year),
        basis=[*findings.basis(year), findings.INTERVAL_HELP],
    )
