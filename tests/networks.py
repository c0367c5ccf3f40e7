"""Small ONNX files, and exports of real networks."""

import io
import warnings

import numpy as np
from onnx import TensorProto, helper, numpy_helper

node = helper.make_node
# Logits of red, green and blue: a picture's mean colour, as the network was fed it.
POOL = [node("GlobalAveragePool", ["x"], ["pooled"]), node("Flatten", ["pooled"], ["y"])]


def network(nodes=POOL, shape=(1, 3, 32, 32), kind=TensorProto.FLOAT, inputs="x", outputs="y", **constants):
    """Each letter of `inputs` and `outputs` is a name."""
    graph = helper.make_graph(
        nodes,
        "network",
        [helper.make_tensor_value_info(name, kind, shape) for name in inputs],
        [helper.make_empty_tensor_value_info(name) for name in outputs],
        [numpy_helper.from_array(np.asarray(value), name) for name, value in constants.items()],
    )
    return helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=9)


def linear(weights, bias=0):
    """The file of a classifier on the mean colour. `weights` is (3, classes)."""
    nodes = [*POOL, node("MatMul", ["y", "w"], ["m"]), node("Add", ["m", "b"], ["z"])]
    return network(nodes, outputs="z", w=np.float32(weights), b=np.float32(bias)).SerializeToString()


def exported(module, example, **options):
    import torch

    file = io.BytesIO()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        torch.onnx.export(module.eval(), (example,), file, input_names=["x"], dynamo=False, **options)
    return file.getvalue()
