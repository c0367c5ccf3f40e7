"""A store's own models, from its own photos."""
