"""The Store page."""
