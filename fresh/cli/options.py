"""Options that several commands take."""

import argparse
import sys
from pathlib import Path

from fresh.costs.scenario import Scenario, load_scenario
from fresh.models.catalogue import DEFAULT_MODEL, Card, card
from fresh.models.readiness import download_notice


def add_model(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--model", default=DEFAULT_MODEL, metavar="NAME", help="see `fresh models`")


def announced(name: str) -> Card:
    """The card of a model that is about to run, after a word on any large download."""
    if notice := download_notice(card(name)):
        print(notice, file=sys.stderr)
    return card(name)


def add_scenario(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--scenario", type=Path, metavar="FILE", help="prices and risks, as the Costs page saves them"
    )


def scenario_of(arguments: argparse.Namespace) -> Scenario:
    return load_scenario(arguments.scenario) if arguments.scenario else Scenario()
