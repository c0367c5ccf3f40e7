"""The catalogue of models, and one file a family."""
