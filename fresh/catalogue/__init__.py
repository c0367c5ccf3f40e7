"""Shipped and stored models by name, each built from its card."""
