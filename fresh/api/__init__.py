"""The HTTP API, and the pages that devices run."""
