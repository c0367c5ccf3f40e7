"""The parts of the Yearly case page."""
