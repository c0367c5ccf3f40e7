"""The terms on pages and in reports, and what they mean."""

from fresh.costs.rules import RULES
from fresh.costs.scenario import STUDY_DAY
from fresh.evaluation.model_predictions import ModelPredictions
from fresh.evaluation.outcome import Priced
from fresh.grades import GRADES

MCC = "Cost of mistakes (MCC)"
PER_DAY = f"for a day of {STUDY_DAY} items"
MCC_HELP = (
    "The money lost to mistakes, and to hand checks when they are on. MCC stands for misclassification cost. "
    f"Every test is scaled to a day of {STUDY_DAY} items, so that tests of any size compare."
)
COST_TABLE_HELP = (
    "Each row is what an item really is, and each column what is done with it. A cost is the takings that "
    "the right action would have brought, plus any incidents, less the takings of this one."
)
SIMULATED = "These checks are simulated: they come from the demo store."
RULE_HELP = (
    "The likeliest answer is simply the most probable one. **Lowest cost** takes the answer with the lowest "
    "expected cost, so it discards a piece on a small chance that it is spoiled."
)


def rule_titles(predictions: ModelPredictions) -> dict[str, str]:
    return RULES if predictions.classes == GRADES else RULES | {"most-likely": "Likeliest class"}


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * int(count != 1)}"


def to_do(baseline: str) -> str:
    """A baseline's name in the middle of a sentence."""
    return baseline[0].lower() + baseline[1:]


def food_of(outcome: Priced) -> str:
    return outcome.predictions.subject.title.lower()
