"""Stored predictions, and what is measured from them."""
