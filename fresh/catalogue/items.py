"""The finder that outlines each item, built from the shipped weights."""

from functools import cache

from fresh.cards import finder_path, shipped_cards
from fresh.finders.items import ItemFinder
from fresh.runtime.inference import Runtime, fast
from fresh.runtime.weights import load_weights, prefixed

WEIGHTS = finder_path("item", "prompts")  # No model is fitted on this finder, so it needs no versions.


@cache
def item_finder(runtime: Runtime = fast) -> ItemFinder:
    versions = {card.finder: card.depends_on.finder_version for card in shipped_cards()}
    weights = load_weights(WEIGHTS)
    for subject in ("meat", "produce"):
        weights |= prefixed(subject, load_weights(finder_path(subject, versions[subject])))
    return ItemFinder(weights, runtime)
