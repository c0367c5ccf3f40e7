"""Options that several commands take."""

import argparse
import sys
from collections.abc import Callable
from datetime import date, datetime
from pathlib import Path

from fresh.cards import DEFAULT_MODEL, Card
from fresh.catalogue.cards import card, scenarios_for
from fresh.catalogue.readiness import download_notice
from fresh.costs.files import load_scenario_file
from fresh.costs.scenario import Scenario
from fresh.subjects import Subject


def add_model(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--model", default=DEFAULT_MODEL, metavar="NAME", help="see `fresh models` (default: %(default)s)"
    )
    parser.add_argument("--food", help="what the photos show, such as beef (default: Fresh names it)")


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


def add_grades(parser: argparse._ActionsContainer) -> None:
    parser.add_argument(
        "--grade",
        action="append",
        default=[],
        metavar="CLASS=GRADE",
        help="as rotten=spoiled; may be repeated",
    )


def add_today(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--today",
        type=_day,
        metavar="YYYY-MM-DD",
        help="the day that dates on packs are judged against (default: today, on the store's clock)",
    )


def _day(text: str) -> date:
    try:
        return datetime.strptime(text.strip(), "%Y-%m-%d").date()
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is no day. Write it as 2026-02-05.") from None


def scenario_of(arguments: argparse.Namespace, model: Card) -> Callable[[Subject], Scenario]:
    return scenarios_for(model, load_scenario_file(arguments.scenario) if arguments.scenario else None)
