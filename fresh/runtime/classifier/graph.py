"""Reads from an ONNX graph how it takes a picture, without running it."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import onnx
from google.protobuf.message import DecodeError, Message
from onnx import GraphProto, ModelProto, NodeProto, TensorProto, numpy_helper

from fresh.cards import Layout
from fresh.errors import FreshError

CHANNELS = (3, 1)
PICTURE_TYPES = (TensorProto.FLOAT, TensorProto.FLOAT16, TensorProto.DOUBLE, TensorProto.UINT8)
_SAME_VALUES = {"Identity", "Cast", "Transpose", "Reshape", "Flatten", "Squeeze", "Unsqueeze"}
_ROUNDINGS = {"QuantizeLinear", "DequantizeLinear"}
_PIXEL_RANGES = {"nominalrange_0_255": "none", "normalized_0_1": "unit", "normalized_1_1": "signed"}


@dataclass(frozen=True)
class Graph:
    sides: tuple[int, ...]  # Of one picture, without the batch. 0 where the graph takes any.
    normalisation: str  # Empty where the graph does not say.
    bgr: bool
    squashed: frozenset[str]  # The outputs that come from a softmax or a sigmoid.

    @property
    def layout(self) -> Layout:
        first, last = (side in CHANNELS for side in (self.sides[0], self.sides[-1]))
        return "nhwc" if last and not first else "nchw"


def read_graph(data: bytes) -> Graph:
    model = _parsed(data)
    if any(each.external_data or each.data_location == TensorProto.EXTERNAL for each in _tensors(model)):
        raise FreshError(
            "It keeps its weights in another file, and Fresh opens no file that a model names. Export it as "
            "one file, with torch.onnx.export(..., external_data=False), or join the two with "
            "onnx.save(onnx.load('model.onnx'), 'whole.onnx')."
        )
    graph, notes = model.graph, {each.key.lower(): each.value.lower() for each in model.metadata_props}
    weights = {each.name for each in graph.initializer}  # Older exporters list them as inputs too.
    inputs = [each for each in graph.input if each.name not in weights]
    if len(inputs) != 1:
        raise not_a_classifier(f"It takes {len(inputs)} inputs, and not one picture")
    kind = inputs[0].type.tensor_type
    sides = tuple(max(each.dim_value, 0) for each in kind.shape.dim)
    if kind.elem_type not in PICTURE_TYPES or len(sides) not in (3, 4):
        raise not_a_classifier(f"Its input, {onnx.helper.printable_type(inputs[0].type)}, is no picture")
    stated = _PIXEL_RANGES.get(notes.get("image.nominalpixelrange", ""))
    return Graph(
        sides[-3:],
        "none" if kind.elem_type == TensorProto.UINT8 else stated or _built_in_scaling(graph, inputs[0].name),
        notes.get("image.bitmappixelformat") == "bgr8",
        frozenset(each.name for each in graph.output if _made_by(graph, each.name) in ("Softmax", "Sigmoid")),
    )


def not_a_classifier(why: str) -> FreshError:
    return FreshError(f"{why}. Fresh needs an image classifier: one picture in, and one score a class out.")


def _parsed(data: bytes) -> ModelProto:
    try:
        model = onnx.load_model_from_string(data)
    except DecodeError:
        model = ModelProto()
    if model.graph.node:
        return model
    if data.startswith((b"PK\x03\x04", b"\x80", b"\x89HDF")):
        raise FreshError("It looks like a PyTorch or Keras checkpoint, or a ZIP. Export the network as ONNX.")
    raise FreshError("It is not an ONNX model, or it is cut short. Export or copy it again.")


def _tensors(message: Message) -> Iterator[TensorProto]:
    """Wherever they are: also in attributes, branches, loops and functions."""
    if isinstance(message, TensorProto):
        yield message
        return
    for field, value in message.ListFields():
        if field.message_type:
            for each in [value] if isinstance(value, Message) else value:
                yield from _tensors(each)


def _made_by(graph: GraphProto, name: str) -> str:
    """The last operation that changed these values."""
    for node in reversed(graph.node):  # A graph lists its nodes in the order in which they run.
        if name in node.output:
            if node.op_type not in _SAME_VALUES | _ROUNDINGS or not node.input:
                return node.op_type
            name = node.input[0]
    return ""


def _built_in_scaling(graph: GraphProto, name: str) -> str:
    """A graph that starts by scaling or centring the pixels must not get them normalised a second time."""
    for node in graph.node:
        if name not in node.input or node.op_type == "Shape":
            continue
        if node.op_type in _SAME_VALUES and node.output:
            name = node.output[0]
            continue
        values = np.abs(_constant(graph, node))
        if not 0 < values.size <= max(CHANNELS):
            return ""
        if node.op_type in ("Sub", "Add"):  # A mean.
            return "none" if values.min() > 50 else "unit" if np.all(abs(values - 0.5) < 0.3) else ""
        shrinks = {"Div": values.min() > 50, "Mul": values.max() < 1 / 50}
        return "none" if shrinks.get(node.op_type) else ""
    return ""


def _constant(graph: GraphProto, node: NodeProto) -> np.ndarray:
    """A small one that the node takes, or nothing."""
    tensors = {each.name: each for each in graph.initializer} | {
        each.output[0]: each.attribute[0].t
        for each in graph.node
        if each.op_type == "Constant" and each.output and each.attribute
    }
    for tensor in filter(None, map(tensors.get, node.input)):
        if tensor.data_type in PICTURE_TYPES and np.prod(tensor.dims) <= max(CHANNELS):
            try:
                return numpy_helper.to_array(tensor).astype(float).ravel()
            except ValueError:  # The runtime will say that the file is damaged.
                break
    return np.zeros(0)
