import numpy as np

from fresh.evaluation.model_predictions import ModelPredictions
from fresh.grades import GRADES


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
