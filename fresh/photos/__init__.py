"""Bytes to an upright sRGB picture, and pictures to regions."""
