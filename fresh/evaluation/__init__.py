"""Metrics and costs of stored predictions."""
