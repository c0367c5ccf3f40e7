"""Settles how a classifier is run: by what the user says, else by its graph, else by the usual."""

from collections.abc import Sequence
from dataclasses import dataclass

import msgspec
import numpy as np

from fresh.cards import Layout, OnnxSettings, Resample
from fresh.errors import FreshError
from fresh.photos.pixels import resize
from fresh.runtime.classifier.graph import CHANNELS, Graph, not_a_classifier, read_graph
from fresh.runtime.classifier.running import Classifier

MOST_BYTES = 2**30
USUAL_SIDE, LEAST_SIDE, MOST_SIDE = 224, 8, 1024
LEAST_CROP = 0.5
TRIALS = 3
# The mean and the standard deviation, of pixels from 0 to 1.
NORMALISATIONS: dict[str, tuple[Sequence[float], Sequence[float]]] = {
    "imagenet": ((0.485, 0.456, 0.406), (0.229, 0.224, 0.225)),
    "unit": ((0,), (1,)),
    "signed": ((0.5,), (0.5,)),
    "none": ((0,), (1 / 255,)),
}
NORMALISATION_TITLES = {
    "imagenet": "ImageNet's normalisation",
    "unit": "pixels from 0 to 1",
    "signed": "pixels from −1 to 1",
    "none": "pixels from 0 to 255",
}


@dataclass(frozen=True)
class Told:
    """What the user says about the network. The rest is worked out."""

    size: tuple[int, int] | None = None  # Width and height.
    layout: Layout | None = None
    normalisation: str = ""  # One of NORMALISATIONS, to which the next two make exceptions.
    mean: Sequence[float] = ()
    std: Sequence[float] = ()
    bgr: bool | None = None
    crop: float = 0.0
    resample: Resample = "bilinear"
    probabilities: bool | None = None


def settle(data: bytes, classes: int, told: Told) -> tuple[OnnxSettings, str]:
    """The settings, tried on a few pictures, and the same in words that say which were only assumed."""
    if len(data) > MOST_BYTES:
        raise FreshError(f"It is over {MOST_BYTES >> 30} GB.")
    graph = read_graph(data)
    settings = _input_settings(graph, told)
    name, values = _scores(Classifier(data).outputs(_trials(settings), settings), classes)
    if not np.isfinite(np.where(np.isneginf(values), 0, values)).all():
        raise FreshError(
            "It answers NaN or infinity. Check its normalisation, or export it in full precision."
        )
    if not np.allclose(values[0], values[-1], rtol=1e-3, atol=1e-4):
        raise FreshError("It gives one picture two different answers. Call model.eval() before exporting.")
    in_range = bool(np.all((values >= 0) & (values <= 1.001)))
    adds_up = np.allclose(values.sum(axis=1), 1, atol=0.01) and bool(np.ptp(values, axis=0).any())
    if told.probabilities and not in_range:
        raise FreshError("Its outputs are not all between 0 and 1, so they are not probabilities.")
    found = name in graph.squashed or (in_range and adds_up)
    probabilities = found if told.probabilities is None else told.probabilities
    settings = msgspec.structs.replace(settings, output=name, probabilities=probabilities)
    return settings, _in_words(settings, graph, told, one_output=values.shape[1] == 1)


def _input_settings(graph: Graph, told: Told) -> OnnxSettings:
    layout = told.layout or graph.layout
    channels, height, width = graph.sides if layout == "nchw" else (graph.sides[2], *graph.sides[:2])
    if channels not in (0, *CHANNELS):
        shape = " × ".join(str(side or "any") for side in graph.sides)
        raise not_a_classifier(f"Its input of {shape} does not have 3 channels or 1 as {layout.upper()}")
    asked = told.size or (USUAL_SIDE, USUAL_SIDE)
    size = width or asked[0], height or asked[1]
    if told.size and told.size != size:
        raise FreshError(f"It takes only pictures of {size[0]} × {size[1]}. Leave the size out.")
    if not LEAST_SIDE <= min(size) <= max(size) <= MOST_SIDE:
        raise FreshError(
            f"A side of its picture must have {LEAST_SIDE} to {MOST_SIDE} pixels, not {size[0]} × {size[1]}."
        )
    if told.crop and not LEAST_CROP <= told.crop <= 1:
        raise FreshError(f"The central crop must be between {LEAST_CROP} and 1, such as 0.875.")
    bgr = graph.bgr if told.bgr is None else told.bgr
    mean, std = (each[:: -1 if bgr else 1] for each in NORMALISATIONS[_normalisation(graph, told)])
    if told.mean or told.std:
        mean, std = told.mean or (0,), told.std or (1,)
        if not ({len(mean), len(std)} <= set(CHANNELS) and np.isfinite([*mean, *std]).all() and min(std) > 0):
            raise FreshError(
                "The mean and the standard deviation are one number or three, the latter above 0."
            )
        if max(mean) > 1:  # No mean of pixels from 0 to 1, so both are on the scale to 255.
            mean, std = np.divide(mean, 255).tolist(), np.divide(std, 255).tolist()
    mean, std = (
        [float(np.mean(each))] if channels == 1 else [*each, *each, *each][:3] for each in (mean, std)
    )
    return OnnxSettings(*size, layout, tuple(mean), tuple(std), bgr, told.crop, told.resample)


def _normalisation(graph: Graph, told: Told) -> str:
    return told.normalisation or graph.normalisation or "imagenet"


def _trials(settings: OnnxSettings) -> np.ndarray:
    """Blotches of colour, and the first of them again."""
    blotches = np.random.default_rng(0).integers(0, 256, (TRIALS, 4, 4, 3), np.uint8)
    return np.stack([resize(each, settings.width, settings.height) for each in (*blotches, blotches[0])])


def _scores(outputs: dict[str, np.ndarray], classes: int) -> tuple[str, np.ndarray]:
    """The first output with a score a class. A network may also give features, or a label."""
    flat = {
        name: values.reshape(len(values), -1)
        for name, values in outputs.items()
        if len(values) == TRIALS + 1 and values[0].size == max(values.shape[1:], default=1)
    }
    if not flat:
        shapes = [" × ".join(map(str, each.shape[1:])) for each in outputs.values() if each.size]
        raise not_a_classifier(
            f"It answers with {shapes[0]} values a picture, as a detector or a segmentation network does"
            if shapes
            else "It answers with no fixed list of scores"
        )
    for width in (classes, *[1] * (classes == 2)):
        if fitting := [name for name, values in flat.items() if values.shape[1] == width]:
            return fitting[0], flat[fitting[0]]
    width = next(iter(flat.values())).shape[1]
    raise FreshError(
        f"It gives {width:,} score{'s' * (width > 1)} a picture, and {classes:,} classes were named. "
        "Name every class, in the order of its outputs. A network without its last layer is no classifier."
    )


def _in_words(settings: OnnxSettings, graph: Graph, told: Told, one_output: bool) -> str:
    def assumed(known: object) -> str:
        return "" if known else " (assumed)"

    part = f"The central {settings.crop:.1%} of the photo" if settings.crop else "The whole photo"
    sized = told.size or graph.sides[1]
    colours = "grey" if len(settings.mean) == 1 else "BGR" if settings.bgr else "RGB"
    values = NORMALISATION_TITLES[_normalisation(graph, told)] + assumed(
        told.normalisation or graph.normalisation
    )
    if told.mean or told.std:
        mean, std = (", ".join(f"{value:.4g}" for value in each) for each in (settings.mean, settings.std))
        values = f"a mean of {mean} and a standard deviation of {std}"
    answer = "Its outputs are " + ("probabilities" if settings.probabilities else "logits")
    if one_output:
        kind = "probability" if settings.probabilities else "logit"
        answer = f"Its one output is the {kind} of the second class"
    return (
        f"{part} at {settings.width} × {settings.height} pixels{assumed(sized)}, {settings.resample}, "
        f"in {colours} as {settings.layout.upper()}, with {values}. {answer}."
    )
