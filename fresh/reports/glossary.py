"""What the terms on pages and in reports mean."""

from fresh.costs.scenario import STUDY_DAY

MCC_HELP = (
    "Misclassification cost: the money lost to mistakes, and to hand checks when they are on. "
    f"Scaled to {STUDY_DAY} photos, so that sets of any size compare. Lower is better."
)
RULE_HELP = (
    "**Likeliest grade** takes the usual action for the most probable grade. **Lowest cost** takes the "
    "action with the lowest expected cost, so it discards a piece on a small chance that it is spoiled."
)
