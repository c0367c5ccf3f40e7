"""Whose settings a round follows."""

from fresh.store.rounds import Log
from fresh.store.settings import Settings, load_settings


def settings_of(log: Log) -> Settings:
    """A practice round reads nothing of the store's, and is no evidence, so it asks for no spot checks."""
    return load_settings() if log.is_stored else Settings(spot_check_share=0)
