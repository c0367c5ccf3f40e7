"""The meat study's published figures, shown as references beside ours."""

import json
import math
from dataclasses import dataclass
from functools import cache

import numpy as np

from fresh.costs.scenario import Scenario
from fresh.costs.table import cost_table
from fresh.paths import assets_dir

STUDY_SET = "paper"


@dataclass(frozen=True)
class Published:
    title: str
    accuracy: float
    precision: float
    recall: float
    mcc: float  # In dollars, under the study's own cost table.
    confusion: list[list[int]] | None = None
    remark: str = ""

    def repriced(self, scenario: Scenario) -> float:
        """Its MCC under another scenario. NaN where the study gives no matrix."""
        return float((np.array(self.confusion) * cost_table(scenario)).sum()) if self.confusion else math.nan


@cache
def published() -> list[Published]:
    """The study's choice first."""
    return [Published(**model) for model in json.loads((assets_dir() / "study.json").read_bytes())["models"]]
