"""The one error that users are shown."""


class FreshError(Exception):
    """Says, in plain text, what happened and what to do. Pages and commands show it without a traceback."""
