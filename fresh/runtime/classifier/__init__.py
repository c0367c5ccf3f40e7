"""A user's own ONNX classifier: what its graph says, and running it."""
