"""Turns an encoder into an ONNX file, once a machine."""

import pickle
import sys
import warnings

import numpy as np
import torch
from onnxruntime import quantization
from onnxruntime.quantization.shape_inference import quant_pre_process

from fresh.data.drawing import clouds, noise, over, tinted, to_pixels
from fresh.errors import FreshError
from fresh.files import replacing, scratch
from fresh.runtime.encoders import torch_network
from fresh.runtime.inference import Encoder
from fresh.runtime.sam import LEVEL_SIZES

# Blocks with a few huge activations, beside which int8 would round all the others to zero.
OUTLIERS = {"vit_base_patch14_dinov2.lvd142m": (8, 11)}


def compile_encoder(encoder: Encoder) -> None:
    pictures = _range_pictures(encoder.side)[:, : encoder.height or None, :, np.arange(encoder.channels) % 3]
    examples = {
        "pictures": torch.tensor(pictures[:2]),
        "kept": torch.arange(8).repeat(2, 1),
        "features": torch.zeros(1, sum(LEVEL_SIZES)),
        "points": torch.ones(4, 2),
    }
    axes = {
        "pictures": {0: "batch"},
        "kept": {0: "batch", 1: "patches"},
        "features": {},
        "points": {0: "points"},
    }
    with replacing(encoder.compiled_path) as target, scratch(encoder.compiled_path) as exported:
        with warnings.catch_warnings(action="ignore"):
            torch.onnx.export(
                torch_network(encoder),
                tuple(examples[name] for name in encoder.inputs),
                exported,
                input_names=encoder.inputs,
                dynamic_axes={name: axes[name] for name in encoder.inputs},
                dynamo=False,
            )
        quant_pre_process(exported, exported, skip_optimization=True, skip_symbolic_shape=True)
        # Seven-bit weights: eight overflow the AVX2 multiply, and results would differ between processors.
        weights = {"weight_type": quantization.QuantType.QInt8, "per_channel": True, "reduce_range": True}
        if not encoder.int8:
            exported.replace(target)
        elif encoder.output == "plain":
            quantization.quantize_static(
                exported,
                target,
                _Batches(pictures),
                quant_format=quantization.QuantFormat.QOperator,
                activation_type=quantization.QuantType.QUInt8,
                op_types_to_quantize=["Conv", "Add", "Relu", "MaxPool"],
                **weights,
            )
        else:
            exact = [f"/blocks/blocks.{block}/mlp/fc2/MatMul" for block in OUTLIERS.get(encoder.backbone, ())]
            quantization.quantize_dynamic(exported, target, ["MatMul"], nodes_to_exclude=exact, **weights)


def _range_pictures(side: int) -> np.ndarray:
    """Drawn pictures that set the activations' ranges, so that compiling needs no photo set."""
    rng = np.random.default_rng(0)
    pictures = []
    for coarsest in (2, 3, 4, 6, 8, 12, 16, 24):
        lean = tinted((160, 80, 80), 0.2 * clouds(rng, side, coarsest))
        fat = tinted((215, 200, 180), 0.1 * clouds(rng, side, coarsest))
        pictures.append(to_pixels(over(lean, fat, noise(rng, side, coarsest) > 0.4)))
    return np.stack(pictures)


class _Batches(quantization.CalibrationDataReader):
    def __init__(self, pictures: np.ndarray) -> None:
        self._pictures = iter(pictures)

    def get_next(self) -> dict[str, np.ndarray] | None:
        return next(({"pictures": picture[None]} for picture in self._pictures), None)


if __name__ == "__main__":
    try:
        compile_encoder(pickle.load(sys.stdin.buffer))
    except FreshError as error:
        print(error)
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(130)
