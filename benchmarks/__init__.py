"""Measurements of speed, faithfulness and robustness. See docs/benchmarks.md."""
