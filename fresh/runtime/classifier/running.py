"""Runs a user's classifier on pictures, as its settings say."""

import re
import threading
from pathlib import Path

import numpy as np
from PIL import Image
from scipy.special import logit

from fresh.cards import OnnxSettings
from fresh.errors import FreshError
from fresh.photos.pixels import Box
from fresh.runtime import inference  # noqa: F401  It switches the runtime's telemetry off.

MOST_SECONDS = 60  # For one run. A graph may hold a loop with no end.
MOST_BATCH = 256
LEAST_CHANCE = 1e-12
LARGEST_LOGIT = 1e4
_TYPES = {"float": np.float32, "float16": np.float16, "double": np.float64, "uint8": np.uint8}
_GREY = np.array([[0.299], [0.587], [0.114]], np.float32)
_RUNTIME_PREFIX = re.compile(r"^\[ONNXRuntimeError\] : \d+ : \w+ : |\S+\.(cc|h):\d+ .*?\) ")


class Classifier:
    def __init__(self, source: bytes | Path) -> None:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.log_severity_level = 4  # What goes wrong is raised.
        try:
            self._session = onnxruntime.InferenceSession(source, options, providers=["CPUExecutionProvider"])
        except Exception as error:  # Its errors share no narrower class.
            raise FreshError(f"ONNX Runtime cannot load it: {_cause(error)}") from None
        self._new_run = onnxruntime.RunOptions
        (self._input,) = self._session.get_inputs()
        self._type = _TYPES[self._input.type.removeprefix("tensor(").removesuffix(")")]
        self._batched = len(self._input.shape) == 4
        first = self._input.shape[0]
        # One at a time where the graph leaves it open: on a CPU that is as fast, and exporters often
        # promise any batch while a reshape inside keeps the traced one.
        self._batch = first if self._batched and isinstance(first, int) and first > 0 else 1
        if self._batch > MOST_BATCH:
            raise FreshError(f"It takes {self._batch:,} pictures at once. Export it with a batch of 1.")

    def outputs(self, views: np.ndarray, settings: OnnxSettings) -> dict[str, np.ndarray]:
        """(n, height, width, 3) uint8 to each numeric output that has a row a picture, or the chosen one."""
        names = [each.name for each in self._session.get_outputs() if settings.output in ("", each.name)]
        found: dict[str, list[np.ndarray]] = {name: [] for name in names}
        for start in range(0, len(views), self._batch):
            batch = self._fed(views[start : start + self._batch], settings)
            batch = np.resize(batch, (self._batch, *batch.shape[1:]))
            for name, value in zip(names, self._run(names, batch), strict=True):
                if isinstance(value, np.ndarray) and value.dtype.kind == "f":
                    rows = value if value.shape[:1] == (self._batch,) else value[None]
                    found[name].append(rows.astype(float))
        return {name: _joined(rows)[: len(views)] for name, rows in found.items() if rows}

    def logits(self, views: np.ndarray, settings: OnnxSettings) -> np.ndarray:
        """(n, classes), whose softmax is the model's answer. NaN where it gave no number."""
        values = self.outputs(views, settings)[settings.output].reshape(len(views), -1)
        values[np.isposinf(values)] = np.nan  # An overflow, as half precision has.
        if values.shape[1] == 1:  # The second class's, of two.
            second = logit(values.clip(LEAST_CHANCE, 1 - LEAST_CHANCE)) if settings.probabilities else values
            values = np.hstack([np.zeros_like(second), second])
        elif settings.probabilities:
            values = np.log(values.clip(LEAST_CHANCE))
        return values.clip(-LARGEST_LOGIT, LARGEST_LOGIT)

    def _fed(self, views: np.ndarray, settings: OnnxSettings) -> np.ndarray:
        pixels = views.astype(np.float32)
        pixels = pixels @ _GREY if len(settings.mean) == 1 else pixels[..., :: -1 if settings.bgr else 1]
        values = (pixels / 255 - np.array(settings.mean, np.float32)) / np.array(settings.std, np.float32)
        values = values.round().clip(0, 255) if self._type is np.uint8 else values
        return (values.transpose(0, 3, 1, 2) if settings.layout == "nchw" else values).astype(self._type)

    def _run(self, names: list[str], batch: np.ndarray) -> list[object]:
        run = self._new_run()
        timer = threading.Timer(MOST_SECONDS, setattr, (run, "terminate", True))
        timer.daemon = True
        timer.start()
        try:
            return self._session.run(names, {self._input.name: batch if self._batched else batch[0]}, run)
        except Exception as error:
            if run.terminate:
                raise FreshError(f"The model took more than {MOST_SECONDS} s for one picture.") from None
            raise FreshError(
                f"The model failed on an input of {list(batch.shape)}: {_cause(error)}"
            ) from None
        finally:
            timer.cancel()


def view_of(pixels: np.ndarray, settings: OnnxSettings) -> np.ndarray:
    """What the network reads, to the pixel as torchvision's Resize and CenterCrop make it."""
    width, height = _resized(pixels.shape, settings)
    resized = Image.fromarray(pixels).resize((width, height), Image.Resampling[settings.resample.upper()])
    top, left = round((height - settings.height) / 2), round((width - settings.width) / 2)
    return np.array(resized)[top : top + settings.height, left : left + settings.width].copy()


def view_box(shape: tuple[int, ...], settings: OnnxSettings) -> Box:
    """The part of a map of the photo that the view shows."""
    width, height = _resized(shape, settings)
    top, left = (
        round(shape[0] * (1 - settings.height / height) / 2),
        round(shape[1] * (1 - settings.width / width) / 2),
    )
    return slice(top, shape[0] - top), slice(left, shape[1] - left)


def _resized(shape: tuple[int, ...], settings: OnnxSettings) -> tuple[int, int]:
    if not settings.crop:
        return settings.width, settings.height
    height, width = shape[:2]
    least_width, least_height = (
        int(side / settings.crop + 1e-6) for side in (settings.width, settings.height)
    )
    if least_width * height >= least_height * width:
        return least_width, least_width * height // width
    return least_height * width // height, least_height


def _joined(rows: list[np.ndarray]) -> np.ndarray:
    """Empty where the shape depends on the picture, as a detector's list of boxes does."""
    return np.concatenate(rows) if len({each.shape for each in rows}) == 1 else np.zeros((0, 0))


def _cause(error: Exception) -> str:
    return " ".join(_RUNTIME_PREFIX.sub("", str(error)[:2000]).split())[:300]
