"""What to do with the numbered items of a photo, in one sentence."""

from collections.abc import Sequence

from fresh.costs.live import STRICTNESS

WORDS = {
    "discard": "take out {}",
    "inspect": "check {} by hand",
    "discount": "discount {}",
    "sell": "sell {}",
}


def instruction(actions: Sequence[str | None], some_unjudged: bool = False) -> str:
    """Such as "Take out 4 and 9; sell the other 21". An item with no action needs a person's look."""
    numbers: dict[str, list[int]] = {action: [] for action in STRICTNESS[::-1]}
    for number, action in enumerate(actions, start=1):
        numbers[action or "inspect"].append(number)
    commonest = max(STRICTNESS, key=lambda action: len(numbers[action]))
    count = len(numbers.pop(commonest))
    parts = [WORDS[action].format(_listed(each)) for action, each in numbers.items() if each]
    if parts:
        others = f"the other {count if count > 1 else 'one'}"
    else:
        others = "both" if count == 2 else f"all {count}"
    rest = ["look through what is too small or hidden to judge"] * some_unjudged
    return "; ".join([*parts, WORDS[commonest].format(others), *rest]).capitalize()


def _listed(numbers: list[int]) -> str:
    *first, last = map(str, numbers)
    return f"{', '.join(first)} and {last}" if first else f"number {last}"  # A bare one reads as a count.
