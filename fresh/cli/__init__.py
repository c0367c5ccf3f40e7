"""The `fresh` command."""
