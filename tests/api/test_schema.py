"""Schemathesis draws requests from the API's own description: some that fit it, and some that do not."""

import os

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from limits import RateLimitItemPerSecond
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

from fresh.api.app import make_api
from fresh.api.routes import checks
from fresh.data.examples import synthetic
from fresh.explain.engine import sharpen
from tests.rounds.builders import item, logged

EXAMPLES = int(os.environ.get("API_EXAMPLES", 15))  # For each operation.
SCHEMA = schemathesis.openapi.from_asgi("/openapi.json", make_api())
OPERATIONS = [each.ok() for each in SCHEMA.get_all_operations()]
# Drawn bytes are never a photo, nor drawn text a name, so such a request would be refused at the door.
REAL = {
    "photo": [synthetic("Oranges").data],
    "model": ["auto", "meat", "produce", "produce-freshness"],
    "label": ["spoiled", "Banana"],
    "food": ["orange", "beef"],
    "product": ["4012"],
    "predictions": [b"actual,predicted\nfresh,spoiled\nspoiled,spoiled"],
    "scenario": [b"{}"],
    "piece": [0],
}


@pytest.mark.parametrize(
    "operation", [each for each in OPERATIONS if each.path != "/ready"], ids=lambda each: each.label
)
def test_no_request_breaks_the_server_and_every_answer_fits_the_description(operation, staff, monkeypatch):
    monkeypatch.setattr("fresh.api.guard.RATE", RateLimitItemPerSecond(10_000))
    monkeypatch.setattr(checks, "explain", lambda game: next(sharpen(game)))  # The first draft is quicker.
    staff.post("products", json={"name": "Navel oranges", "code": "4012"})
    logged(item("discount"))
    can_read = not operation.path.startswith("/products")  # Schemathesis misreads the pairs of `markdowns`.
    cases = st.one_of(operation.as_strategy(generation_mode=mode) for mode in GenerationMode)

    @settings(max_examples=EXAMPLES, suppress_health_check=list(HealthCheck), phases=[Phase.generate])
    @given(cases, st.randoms(use_true_random=True))
    def answers(case, random):
        if isinstance(case.body, dict):
            for name in sorted(REAL.keys() & case.body.keys()):
                if random.random() < 0.85:
                    case.body[name] = random.choice(REAL[name])
        if case.path_parameters and random.random() < 0.85:
            case.path_parameters |= {name: 1 for name in case.path_parameters if name.endswith("_id")}
        case.call_and_validate(
            headers={"Authorization": staff.headers["Authorization"]},
            checks=[not_a_server_error, status_code_conformance, *[response_schema_conformance] * can_read],
        )

    answers()
