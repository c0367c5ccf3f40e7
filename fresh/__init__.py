"""Meat freshness from a photo: the grade, the reason and the cost of being wrong."""

import os

# Read when NumPy loads. Its idle threads would otherwise spin on the cores that the networks need.
os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")
