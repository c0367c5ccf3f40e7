"""SigLIP 2's picture embeddings. Its last layer, which pools the patches, runs here in NumPy.

So one pass of the network gives the embedding of the picture and, at little cost, of any part of it.
"""

from copy import copy
from functools import cache

import numpy as np

from fresh.photos.pixels import resize
from fresh.runtime.backbones import SIGLIP, backbone_file
from fresh.runtime.heads import unit
from fresh.runtime.inference import Encoder, Runtime
from fresh.runtime.weights import Tensors, load_weights

ENCODER = Encoder(SIGLIP, 224, "plain")
WIDTH = 768
GRID = 14  # Patches a side.
EVERY_PATCH = np.ones((1, GRID**2), np.float32)
HEADS = 12
LOGIT_SCALE = 112.0  # SigLIP 2's own, from the cosine of a picture and a text to a logit.


class Patches:
    """One picture's patch tokens, ready to be pooled."""

    def __init__(self, pixels: np.ndarray, runtime: Runtime) -> None:
        tokens, head = runtime(ENCODER)(resize(pixels, ENCODER.side, ENCODER.side)[None])[0], _head()
        logits = head["keys"] @ tokens.T
        self._attention = np.exp(logits - logits.max(axis=1, keepdims=True))
        self._values = _linear("values", tokens).reshape(GRID**2, HEADS, -1).swapaxes(0, 1)
        self.tokens = tokens
        self.embedding = self.pooled(EVERY_PATCH)[0]

    def within(self, mask: np.ndarray) -> Patches:
        """Those of one item of the picture. They have seen its neighbours, but say little of them."""
        item, shares = copy(self), resize(mask.astype(np.float32), GRID, GRID).ravel()
        item._attention = self._attention * shares**2
        item.embedding = item.pooled(EVERY_PATCH)[0]
        return item

    def pooled(self, shown: np.ndarray) -> np.ndarray:
        """(n, GRID²) weights of the patches to (n, width) unit embeddings. Showing nothing gives zeros."""
        attention = self._attention[:, None] * shown.astype(np.float32)
        attention /= attention.sum(axis=2, keepdims=True).clip(1e-30)
        pooled = _linear("attention.out_proj", np.hstack(attention @ self._values))
        normal = (pooled - pooled.mean(1, keepdims=True)) / np.sqrt(pooled.var(1, keepdims=True) + 1e-6)
        hidden = _linear("mlp.fc1", normal * _head()["layernorm.weight"] + _head()["layernorm.bias"])
        gelu = hidden / 2 * (1 + np.tanh(0.7978846 * hidden * (1 + 0.044715 * hidden * hidden)))
        return unit(pooled + _linear("mlp.fc2", gelu)) * shown.any(axis=1, keepdims=True)


def _linear(layer: str, values: np.ndarray) -> np.ndarray:
    return values @ _head()[f"{layer}.weight"].T + _head()[f"{layer}.bias"]


@cache
def _head() -> Tensors:
    """The pooling layer's weights. Its one query is fixed, so it is folded into the keys."""
    head = load_weights(backbone_file(SIGLIP), "vision_model.head")
    queries, keys, values = np.split(head.pop("attention.in_proj_weight"), 3)
    query_bias, _, value_bias = np.split(head["attention.in_proj_bias"], 3)
    query = (queries @ head["probe"].ravel() + query_bias).reshape(HEADS, -1)
    folded = np.einsum("hd,hdw->hw", query, keys.reshape(*query.shape, -1)) / query.shape[1] ** 0.5
    return head | {"keys": folded, "values.weight": values, "values.bias": value_bias}
