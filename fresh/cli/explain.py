"""`fresh explain`."""

import argparse
import sys
from pathlib import Path

from fresh.cli.options import add_model, add_today, announced, photos_in
from fresh.errors import FreshError


def register(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser("explain", help="write LIME and SHAP overlays and their values")
    parser.add_argument(
        "photos", nargs="+", type=Path, metavar="PHOTO", help="photos, or folders and ZIPs of them"
    )
    add_model(parser)
    add_today(parser)
    parser.add_argument("--label", metavar="CLASS", help="the class to explain (default: the likeliest)")
    parser.add_argument("--out", required=True, type=Path, metavar="DIR", help="gets a folder a photo")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from fresh.catalogue.assortment import served_card
    from fresh.checking import check
    from fresh.explain.engine import explain
    from fresh.explain.export import folder_names, save_explanation
    from fresh.explain.summary import summarise
    from fresh.photos.intake import PhotoError, read_photo

    classes = served_card(announced(arguments.model)).classes
    if arguments.label not in (None, *classes):
        raise FreshError(
            f"{arguments.model} has no class {arguments.label!r}. Choose from: {', '.join(classes)}."
        )
    files = photos_in(arguments.photos)
    failed = False
    for (file, read), name in zip(files, folder_names([Path(file) for file, _ in files]), strict=True):
        try:
            result = check(
                read_photo(read(), file), arguments.model, food=arguments.food, today=arguments.today
            )
        except PhotoError as error:
            print(f"fresh: {error}", file=sys.stderr)
            failed = True
            continue
        piece = result.worst.piece
        if piece.abstains or not (arguments.label or result.worst.label):
            print(f"{file}: {'no grade to explain' if piece.abstains else 'refused'}. {piece.doubt}")
            continue
        # `auto` is asked for a grade, and a taught model that answers may call it something else.
        own = {
            grade: name for name, grade in result.card.grades.items() if result.card.name != arguments.model
        }
        label = own.get(arguments.label, arguments.label) or result.worst.leaning
        if label not in result.card.classes:
            print(f"{file}: {result.card.name} graded it, and has no class {label!r}.")
            continue
        evidence = explain(piece.game).of(result.card.classes, label)
        save_explanation(arguments.out / name, result.photo.pixels, evidence)
        sentence = summarise(result.photo.pixels, result.prediction.food_mask, evidence).sentence
        print(f"{file} -> {arguments.out / name}: {sentence} {piece.doubt}".rstrip())
    return int(failed)
