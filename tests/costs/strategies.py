import numpy as np
from hypothesis import strategies as st

from fresh.costs.scenario import Scenario
from fresh.costs.settings import ASSUMPTIONS

chances = st.sampled_from([0, 0.5, 1]) | st.floats(0, 1)
amounts = st.sampled_from([0, 1, 5, 10]) | st.floats(0, 20) | st.floats(0, 1e6)
BY_KIND = {"chance": chances, "money": amounts, "count": st.integers(1, 10_000)}
SHARES = {"shelf_half_fresh": st.floats(0, 0.5), "shelf_spoiled": st.floats(0, 0.5)}

scenarios = st.fixed_dictionaries(
    {},
    optional={key: BY_KIND[setting.kind] for key, setting in ASSUMPTIONS.items()}
    | SHARES
    | {"overrides": st.tuples(*[st.none() | st.floats(-1000, 1000)] * 9)},
).map(lambda settings: Scenario(**settings))
seeds = st.integers(0, 2**32 - 1)


def random_probabilities(seed, count=300):
    """Spread over the whole simplex, dense where the chance of spoiled is small, with corners and ties."""
    random = np.random.default_rng(seed)
    spread = random.dirichlet([0.5, 0.5, 0.5], count // 2)
    nearly_safe = random.dirichlet([1, 1, 0.03], count - count // 2 - 6)
    return np.vstack([spread, nearly_safe, np.eye(3), (1 - np.eye(3)) / 2])
