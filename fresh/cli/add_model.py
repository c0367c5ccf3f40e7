"""`fresh add-model`."""

import argparse
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, get_args

from fresh.cards import Card, Layout, Resample
from fresh.cli.options import add_grades
from fresh.errors import FreshError
from fresh.predictions import OWN_SET
from fresh.subjects import GRADED_SUBJECTS, SUBJECTS

if TYPE_CHECKING:
    from fresh.teaching.scoring import Scoring


def register(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser("add-model", help="add your own ONNX classifier")
    parser.add_argument("file", type=Path, metavar="FILE.onnx")
    parser.add_argument("--name", required=True, help="of the new model")
    parser.add_argument(
        "--classes", required=True, help="a,b,c in the order of its outputs, or a text file with one a line"
    )
    add_grades(parser)
    parser.add_argument(
        "--subject",
        choices=[each.name for each in GRADED_SUBJECTS],
        help="whose guards and default prices a model of grades takes (default: the first)",
    )
    parser.add_argument("--score", type=Path, metavar="FOLDER", help="or a ZIP, with a folder a class")
    parser.add_argument("--replace", action="store_true", help="overwrite a stored model of that name")
    told = parser.add_argument_group("how it is run, where the graph does not say")
    told.add_argument("--size", default="", metavar="WIDTHxHEIGHT", help="or one number (default: 224)")
    told.add_argument("--layout", type=str.lower, choices=get_args(Layout))
    told.add_argument(
        "--normalisation",
        "--normalization",
        choices=["imagenet", "unit", "signed", "none"],
        default="",
        help="unit is 0 to 1, signed −1 to 1, and none 0 to 255 (default: imagenet)",
    )
    told.add_argument("--mean", default="", metavar="R,G,B", help="with --std, in place of --normalisation")
    told.add_argument("--std", default="", metavar="R,G,B")
    told.add_argument("--bgr", action=argparse.BooleanOptionalAction, help="blue first, as OpenCV has it")
    told.add_argument("--crop", default="", metavar="SHARE", help="such as 0.875 (default: the whole photo)")
    told.add_argument("--resample", choices=get_args(Resample), default="bilinear")
    told.add_argument("--outputs", choices=["logits", "probabilities"])
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from fresh.runtime.classifier.settling import MOST_BYTES
    from fresh.store.models import check_name
    from fresh.teaching.adding import add_model, plan_model, read_classes, read_told

    check_name(arguments.name, arguments.replace)
    with arguments.file.open("rb") as source:
        network = source.read(min(arguments.file.stat().st_size or MOST_BYTES, MOST_BYTES) + 1)
    classes = read_classes(_text_of(arguments.classes))
    grades = dict(mapping.rpartition("=")[::2] for mapping in arguments.grade)
    told, subject = read_told(vars(arguments)), SUBJECTS.get(arguments.subject)
    try:
        planned = plan_model(arguments.name, network, classes, told, grades, subject)
    except FreshError as error:
        raise FreshError(f"{arguments.file.name} was not added. {error}") from None
    print(planned.preprocessing, flush=True)
    add = partial(add_model, planned, network, overwrite=arguments.replace)
    report(scored_on(arguments.score, planned, add) if arguments.score else add())
    return 0


def scored_on(folder: Path, card: Card, score: Callable[..., Scoring]) -> Scoring:
    from tqdm import tqdm

    from fresh.data.folders import labelled
    from fresh.photos.containers import files_at

    found = labelled(files_at(folder), card.classes)
    with tqdm(total=1, bar_format="{l_bar}{bar}| {remaining}", disable=None) as bar:
        return score(found, progress=lambda share: bar.update(min(share, 1) - bar.n))


def report(scoring: Scoring) -> None:
    card = scoring.card
    for reason in scoring.skipped:
        print(f"Skipped: {reason}", file=sys.stderr)
    for message in scoring.warnings:
        print(f"Warning: {message}")
    if figures := card.figures.get(OWN_SET):
        print(f"Accuracy on your photos ({figures['photos']:,}): {figures['accuracy']:.1%}.")
    print(
        f"Saved {card.name}."
        + " Its classes are not grades, so it gives no actions." * (not card.graded)
        + " For Results and Costs, score it with `fresh evaluate FOLDER --model NAME`." * (not figures)
    )


def _text_of(classes: str) -> str:
    """The contents of a file, where that is what was named."""
    if "," in classes or "\n" in classes or len(classes) > 255 or not Path(classes).is_file():
        return classes
    from fresh.tables.reading import likely_encoding

    with Path(classes).open("rb") as file:
        data = file.read(2**20)
    return data.decode(likely_encoding(data), errors="replace")
