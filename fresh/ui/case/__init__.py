"""The yearly case, on the Costs page."""
