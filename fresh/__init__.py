"""Meat freshness from a photo: the grade, the reason and the cost of being wrong."""
