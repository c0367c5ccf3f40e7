"""`fresh scale`."""

import argparse
import sys


def register(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser("scale", help="list the products on the scale, or change them")
    product = {"nargs": "+", "default": [], "metavar": "PRODUCT"}
    parser.add_argument("--add", **product, help="by name or PLU code, with no photos")
    parser.add_argument("--remove", **product)
    limit = parser.add_mutually_exclusive_group()
    limit.add_argument("--only", **product, help="of the shipped products, offer only these")
    limit.add_argument("--all", action="store_true", help="offer all the shipped products again")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from fresh.catalogue import assortment
    from fresh.catalogue.cards import card
    from fresh.models.assortment import TEXT_TOWER_MB
    from fresh.subjects import PRODUCE

    wanted = [*arguments.add, *arguments.only]
    # Every name is looked up before anything changes.
    if sum(map(assortment.needs_download, wanted)):
        print(f"A name outside the PLU list needs a download of {TEXT_TOWER_MB:,} MB, once.", file=sys.stderr)
    labels = [assortment.add_product(typed).label for typed in wanted]
    if arguments.only or arguments.all:
        assortment.limit_scale(None if arguments.all else labels)
    for typed in arguments.remove:
        assortment.remove_product(typed)
    for product in assortment.products_of(assortment.served_card(card(PRODUCE.default_model))).values():
        print(assortment.search_text(product))
    return 0
