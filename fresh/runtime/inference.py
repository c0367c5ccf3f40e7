"""Runs a frozen network fast: ONNX Runtime on a CPU, PyTorch on a GPU."""

import hashlib
import os
import pickle
import shutil
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from threading import Lock
from typing import Literal

import numpy as np
from filelock import FileLock

from fresh.errors import FreshError
from fresh.paths import networks_dir

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # On by default, and read when onnxruntime is imported.

Network = Callable[..., np.ndarray]  # (n, height, width, channels) uint8 pictures to (n, ...) float32


@dataclass(frozen=True)
class Encoder:
    """A backbone and what is read from it."""

    backbone: str
    side: int
    # plain: a CNN's own output. tokens: a transformer's class token, then its patches. kept: the same, of
    # only the patches in a second (n, count) input. blocks: the mean patch after each of `blocks`, joined.
    output: Literal["plain", "tokens", "kept", "blocks"]
    blocks: tuple[int, ...] = ()
    height: int = 0  # When the pictures are not square.
    channels: int = 3
    trained: Path | None = None  # A weights file, whose tensors under the backbone's name take over.
    int8: bool = False  # Over twice as fast, but its rounding changes too many actions to grade with.

    @property
    def inputs(self) -> list[str]:
        return ["pictures", "kept"] if self.output == "kept" else ["pictures"]

    @property
    def compiled_path(self) -> Path:
        version = [hashlib.sha256(self.trained.read_bytes()).hexdigest()[:16]] if self.trained else []
        precision = "int8" if self.int8 else "float32"
        name = "-".join(map(str, (self.backbone, self.side, self.output, *self.blocks, *version, precision)))
        return networks_dir() / f"{name}.onnx"


Runtime = Callable[[Encoder], Network]
_loading: dict[Encoder, Lock] = {}


def fast(encoder: Encoder) -> Network:
    with _loading.setdefault(encoder, Lock()):  # Or visitors who arrive together would each load a copy.
        return _fast(encoder)


@cache
def _fast(encoder: Encoder) -> Network:
    if _has_gpu():
        return eager(encoder, "cuda")
    import onnxruntime

    path = encoder.compiled_path
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_suffix(".lock")):  # Once is enough, whoever asks.
        if not path.exists():
            _compile(encoder)
    options = onnxruntime.SessionOptions()
    # Idle threads leave the cores free.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    session = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    return lambda *inputs: session.run(None, dict(zip(encoder.inputs, inputs, strict=True)))[0]


@cache
def eager(encoder: Encoder, device: str = "cpu") -> Network:
    """The same network in plain PyTorch and full precision."""
    import torch

    from fresh.runtime.encoders import TorchEncoder

    module = TorchEncoder(encoder).to(device)

    @torch.inference_mode()
    def run(*inputs: np.ndarray) -> np.ndarray:
        return module(*(torch.tensor(values, device=device) for values in inputs)).cpu().numpy()

    return run


def _compile(encoder: Encoder) -> None:
    """In a process of its own, which takes PyTorch and its gigabytes away when it ends."""
    command = [sys.executable, "-P", "-m", "fresh.runtime.compile"]
    done = subprocess.run(command, input=pickle.dumps(encoder), stdout=subprocess.PIPE)
    if done.returncode:
        raise FreshError(done.stdout.decode().strip() or f"{encoder.backbone} could not be prepared.")


def _has_gpu() -> bool:
    if shutil.which("nvidia-smi") is None:  # Spares other machines the seconds that importing torch takes.
        return False
    import torch

    return torch.cuda.is_available()
