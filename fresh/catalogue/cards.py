"""Every model's card by name. Importing this loads no network library."""

from collections.abc import Callable

from fresh.cards import DEFAULT_MODEL, Card, built_in_cards
from fresh.costs.files import ScenarioFile
from fresh.costs.scenario import Scenario, default_scenario
from fresh.errors import FreshError
from fresh.store.database import StoreError
from fresh.store.models import taught_card, taught_cards
from fresh.subjects import Subject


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
    names = ", ".join(each.name for each in built_in_cards())
    raise FreshError(f"There is no model named {name!r}. Those that come with Fresh are {names}.")


def scenarios_for(model: Card, file: ScenarioFile | None) -> Callable[[Subject], Scenario]:
    if file is None:
        return default_scenario
    # A bad file is refused before any work. The default model routes to any food.
    file.scenario(model.about if model.name != DEFAULT_MODEL else file.subject or model.about)
    return file.scenarios()
