from dataclasses import replace

import numpy as np

from fresh.cards import shipped_card
from fresh.evaluation.model_predictions import ModelPredictions
from fresh.grades import GRADES
from fresh.predictions import Predictions
from fresh.store.models import save_model

FIVE_GRADES = {"prime": "fresh", "good": "fresh", "dull": "half-fresh", "grey": "spoiled", "green": "spoiled"}


def predictions(actual, probabilities, name="model", groups=None, statuses=None, files=None, **more):
    count = len(actual)
    return ModelPredictions(
        name=name,
        title=name,
        classes=more.pop("classes", GRADES),
        files=np.array(files or [f"test/{row}.jpg" for row in range(count)]),
        actual=np.array(actual),
        groups=np.arange(count) if groups is None else np.array(groups),
        statuses=np.array(statuses or ["ok"] * count),
        probabilities=np.array(probabilities, dtype=float),
        **more,
    )


def sure(actual, predicted, **more):
    """A model that gives each of its answers a probability of 1."""
    return predictions(actual, np.eye(3)[list(predicted)], **more)


def stored_model(name, grades, actual, predicted):
    """A store's own model, as far as its card and its scored photos go."""
    card = replace(
        shipped_card("meat"), name=name, title=name, classes=list(grades), grades=grades, stored_as=name
    )
    rows, chances = np.arange(len(actual)), np.eye(len(grades))[predicted]
    scored = Predictions(
        tuple(grades), rows, rows, np.array(actual), rows, rows, np.full(len(rows), "ok"), chances, name
    )
    save_model(card, {"unused": np.zeros(1)}, scored, replace=True)
