"""Options that several commands take."""

import argparse
import sys
from collections.abc import Callable
from pathlib import Path

from fresh.cards import DEFAULT_MODEL, Card
from fresh.catalogue.cards import card
from fresh.catalogue.readiness import download_notice
from fresh.costs.scenario import Scenario, default_scenario, load_scenario
from fresh.subjects import DEFAULT_SUBJECTS, Subject, Task


def add_model(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--model", default=DEFAULT_MODEL, metavar="NAME", help="see `fresh models`")


def announced(name: str) -> Card:
    """The card of a model that is about to run, after a word on any large download."""
    if notice := download_notice(card(name)):
        print(notice, file=sys.stderr)
    return card(name)


def photos_in(paths: list[Path]) -> list[tuple[str, Callable[[], bytes]]]:
    """Each photo's name and what reads it, after a word on every file that is skipped."""
    from fresh.photos.files import find_photos

    found = find_photos(paths)
    for reason in found.skipped:
        print(f"Skipped: {reason}", file=sys.stderr)
    return found.photos


def add_scenario(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--scenario", type=Path, metavar="FILE", help="prices and risks, as the Costs page saves them"
    )


def scenario_of(arguments: argparse.Namespace) -> Callable[[Subject], Scenario]:
    scenarios = load_scenario(arguments.scenario) if arguments.scenario else default_scenario
    scenarios(DEFAULT_SUBJECTS[Task.GRADE])  # A bad file is refused before any work.
    return scenarios
