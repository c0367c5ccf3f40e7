"""Named tensors, and the safetensors files that hold them."""

from pathlib import Path

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from fresh.files import damaged_file, replacing

Tensors = dict[str, np.ndarray]


def load_weights(path: Path, prefix: str = "") -> Tensors:
    """Every tensor, or the `part` under a prefix."""
    try:
        with safe_open(path, "numpy") as file:
            names = filter(lambda name: name.startswith(prefix), file.keys())
            tensors = {name: file.get_tensor(name).astype(np.float32) for name in names}
    except (OSError, SafetensorError) as error:
        raise damaged_file(path) from error
    return part(tensors, prefix) if prefix else tensors


def save_weights(path: Path, tensors: Tensors) -> None:
    """Large tensors of fractions go in half precision."""
    halved = {name for name, tensor in tensors.items() if tensor.size > 4096 and tensor.dtype.kind == "f"}
    stored = {
        name: np.ascontiguousarray(tensor, np.float16 if name in halved else np.float32)
        for name, tensor in tensors.items()
    }
    with replacing(path) as draft:
        draft.write_bytes(save(stored))


def part(tensors: Tensors, prefix: str) -> Tensors:
    return {
        name.removeprefix(f"{prefix}."): value
        for name, value in tensors.items()
        if name.startswith(f"{prefix}.")
    }


def prefixed(prefix: str, tensors: Tensors) -> Tensors:
    return {f"{prefix}.{name}": value for name, value in tensors.items()}


def fold_name(held_out_fold: int | None) -> str:
    """The prefix of the shipped fit in a weights file, or of the one that never saw a fold."""
    return "shipped" if held_out_fold is None else f"without-fold-{held_out_fold}"
