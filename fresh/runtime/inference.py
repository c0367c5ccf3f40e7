"""Runs a frozen network fast: ONNX Runtime on a CPU, PyTorch on a GPU."""

import hashlib
import os
import pickle
import shutil
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from threading import Lock
from typing import Literal

import numpy as np
from filelock import FileLock

from fresh.errors import FreshError
from fresh.files import writing_in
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
    # masks: SAM's decoder, which takes its encoder's features and points in place of pictures.
    output: Literal["plain", "tokens", "kept", "blocks", "masks"]
    blocks: tuple[int, ...] = ()
    height: int = 0  # When the pictures are not square.
    channels: int = 3
    trained: Path | None = None  # A weights file, whose tensors under the backbone's name take over.
    int8: bool = False  # Over twice as fast, but its rounding changes too many actions to grade with.

    @property
    def inputs(self) -> list[str]:
        return {"kept": ["pictures", "kept"], "masks": ["features", "points"]}.get(self.output, ["pictures"])

    @property
    def compiled_path(self) -> Path:
        version = [hashlib.sha256(self.trained.read_bytes()).hexdigest()[:16]] if self.trained else []
        precision = "int8" if self.int8 else "float32"
        name = "-".join(map(str, (self.backbone, self.side, self.output, *self.blocks, *version, precision)))
        return networks_dir() / f"{name.replace('/', '-')}.onnx"


Runtime = Callable[[Encoder], Network]
_loading: dict[Encoder, Lock] = {}


class _NotCompiledError(FreshError):
    """The compiled network is missing or damaged."""


def fast(encoder: Encoder) -> Network:
    with _loading.setdefault(encoder, Lock()):  # Or visitors who arrive together would each load a copy.
        return _fast(encoder)


@cache
def _fast(encoder: Encoder) -> Network:
    if _has_gpu():
        return eager(encoder, "cuda")
    path = encoder.compiled_path
    with suppress(_NotCompiledError):  # Before the lock, so that a read-only cache serves what it has.
        return _session(encoder, path)
    with writing_in(path.parent), FileLock(path.with_suffix(".lock")):
        with suppress(_NotCompiledError):  # Whoever had the lock may have done it.
            return _session(encoder, path)
        _compile(encoder)
    return _session(encoder, path)


def _session(encoder: Encoder, path: Path) -> Network:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    # Idle threads leave the cores free.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    try:
        session = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # Its errors for a missing or damaged file share no narrower class.
        raise _NotCompiledError(f"{path} cannot be loaded. Delete it, and try again.") from error
    return lambda *inputs: session.run(None, dict(zip(encoder.inputs, inputs, strict=True)))[0]


@cache
def eager(encoder: Encoder, device: str = "cpu") -> Network:
    """The same network in plain PyTorch and full precision."""
    import torch

    from fresh.runtime.encoders import torch_network

    module = torch_network(encoder).to(device)

    @torch.inference_mode()
    def run(*inputs: np.ndarray) -> np.ndarray:
        return module(*(torch.tensor(values, device=device) for values in inputs)).cpu().numpy()

    return run


def _compile(encoder: Encoder) -> None:
    """In a process of its own, which takes PyTorch and its gigabytes away when it ends."""
    command = [sys.executable, "-P", "-m", "fresh.runtime.compile"]
    done = subprocess.run(command, input=pickle.dumps(encoder), stdout=subprocess.PIPE)
    if done.returncode:
        killed = f"{encoder.backbone} could not be prepared. The machine may be short of memory."
        raise FreshError(done.stdout.decode().strip() or killed)


def _has_gpu() -> bool:
    if shutil.which("nvidia-smi") is None:  # Spares other machines the seconds that importing torch takes.
        return False
    import torch

    return torch.cuda.is_available()
