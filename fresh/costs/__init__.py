"""Scenarios, cost tables and decision rules."""
