"""Measurements of speed, faithfulness and robustness. See docs/benchmarks.md."""

import fresh  # noqa: F401  Before NumPy, as in the command and the app.
