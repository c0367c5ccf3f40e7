"""`fresh train`."""

import argparse
import sys
from pathlib import Path

from fresh.cli.options import add_grades, announced
from fresh.errors import FreshError


def register(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser("train", help="teach a model your photos, or rebuild a shipped one")
    own = parser.add_argument_group("your own photos")
    own.add_argument("folder", nargs="?", type=Path, metavar="FOLDER", help="or a ZIP, with a folder a class")
    own.add_argument("--name", help="of the new model")
    own.add_argument(
        "--from", dest="base", metavar="MODEL", help="adapt this model (default: make a new one)"
    )
    add_grades(own)
    own.add_argument("--food", help="what the photos show, such as beef (default: Fresh names it)")
    own.add_argument("--kept", action="store_true", help="add the photos that were kept in the app")
    own.add_argument("--top-folders", action="store_true", help="the outermost folders name the classes")
    own.add_argument("--replace", action="store_true", help="overwrite a taught model of that name")
    shipped = parser.add_argument_group("a shipped model")
    shipped.add_argument("--recipe", metavar="MODEL", help="rebuild it and its stored predictions")
    shipped.add_argument("--restart", action="store_true", help="drop the saved steps of earlier runs first")
    shipped.add_argument("--wandb", action="store_true", help="also log the run to Weights & Biases")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    if arguments.recipe and not (arguments.folder or arguments.name):
        _rebuild(arguments)
    elif (
        arguments.name and not arguments.recipe and (arguments.folder or (arguments.kept and arguments.base))
    ):
        _teach(arguments)
    else:
        raise FreshError(
            "Give FOLDER and --name to teach a model, or --recipe alone to rebuild a shipped one."
        )
    return 0


def _rebuild(arguments: argparse.Namespace) -> None:
    from fresh.catalogue.cards import card
    from fresh.training.checkpoints import forget_checkpoints
    from fresh.training.rebuild import rebuild
    from fresh.training.recipes import train_recipe
    from fresh.training.tracking import log_run, require_wandb

    if arguments.wandb:
        require_wandb()
    if arguments.restart:
        forget_checkpoints()
    outdated = train_recipe(arguments.recipe)
    rebuild(outdated)
    for each in outdated if arguments.wandb else ():
        log_run(card(each.name))
    print(f"Rebuilt {arguments.recipe}, with the stored predictions and the figures that depend on it.")


def _teach(arguments: argparse.Namespace) -> None:
    from tqdm import tqdm

    from fresh.data.folders import labelled
    from fresh.photos.containers import files_at
    from fresh.store.photos import kept_set
    from fresh.teaching.teach import known_classes, teach

    base = announced(arguments.base) if arguments.base else None
    files = files_at(arguments.folder) if arguments.folder else {}
    found = labelled(files, known_classes(arguments.base), arguments.top_folders)
    for reason in found.skipped:  # At once, since they may be why teaching is refused.
        print(f"Skipped: {reason}", file=sys.stderr)
    found.photos += kept_set(base) if base and arguments.kept else []
    grades = dict(mapping.rpartition("=")[::2] for mapping in arguments.grade)
    with tqdm(total=len(found.photos), unit="photo", disable=None) as bar:
        report = teach(
            found,
            arguments.name,
            arguments.base,
            grades,
            arguments.replace,
            lambda _: bar.update(),
            arguments.food,
        )
    for reason in report.skipped[len(found.skipped) :]:
        print(f"Skipped: {reason}", file=sys.stderr)
    lines = [
        *(f"{count:>7,}  {label}" for label, count in sorted(report.counts.items())),
        *(f"Warning: {message}" for message in report.warnings),
        f"Accuracy on {report.basis}: "
        + ("" if report.before is None else f"{report.before:.1%} before, ")
        + f"{report.after:.1%} after.",
        f"Saved {report.card.name}."
        + f" `auto` now uses it for {', '.join(report.card.foods)}." * bool(report.card.foods)
        + " Its classes are not grades, so it gives no actions." * (not report.card.graded),
    ]
    print(*lines, sep="\n")
