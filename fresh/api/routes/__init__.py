"""The routes of the API, a file a topic."""
