"""Recipes, augmentation and calibration."""
