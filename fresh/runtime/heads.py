"""The small networks that the project trains on frozen features, run in NumPy."""

import numpy as np

from fresh.runtime.weights import Tensors

INVERSE_TEMPERATURE = "sharpness"  # Its name in weight files, which stores hold too.


def run_head(head: Tensors, features: np.ndarray) -> np.ndarray:
    """(n, width) to (n, outputs), through a hidden layer when the head has one."""
    values = (features - head["centre"]) / head["spread"]
    if "hidden.weight" in head:
        values = np.maximum(values @ head["hidden.weight"].T + head["hidden.bias"], 0)
    return values @ head["output.weight"].T + head["output.bias"]


def linear_head(weight: np.ndarray, bias: np.ndarray) -> Tensors:
    """From (outputs, width) and (outputs,)."""
    return {"centre": np.zeros(1), "spread": np.ones(1), "output.weight": weight, "output.bias": bias}


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)
