"""Figures as tables, sentences and files."""
