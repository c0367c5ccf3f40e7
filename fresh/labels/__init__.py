"""Barcodes and printed dates, read offline."""
