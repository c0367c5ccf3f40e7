"""The parts of the Costs page, and its report."""
