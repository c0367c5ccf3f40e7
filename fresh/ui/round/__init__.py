"""The parts of the Round page."""
