"""Backbones, compiled networks and weight files."""
