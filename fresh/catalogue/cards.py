"""Every model's card by name. Importing this loads no network library."""

from fresh.cards import Card, built_in_cards
from fresh.errors import FreshError
from fresh.store.database import StoreError
from fresh.store.models import taught_card, taught_cards


def cards() -> list[Card]:
    """The default, the others that come with Fresh, and the taught ones."""
    return built_in_cards() + taught_cards()


def card(name: str) -> Card:
    shipped = next((each for each in built_in_cards() if each.name == name), None)
    try:
        # A taught model keeps its name, even if a later release ships another of that name.
        found = taught_card(name) or shipped
    except StoreError:
        if not (found := shipped):  # Those need no store.
            raise
    if found:
        return found
    raise FreshError(f"There is no model named {name!r}. `fresh models` lists them.")
