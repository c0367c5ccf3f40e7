"""`fresh prefetch`."""

import argparse
import sys

from fresh.cards import shipped_cards
from fresh.cli.options import announced
from fresh.errors import FreshError


def register(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser("prefetch", help="get every model and photo, to work with no network")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from fresh.catalogue.readiness import mark_prepared
    from fresh.checking import check
    from fresh.data.download import download
    from fresh.data.examples import lemon_entries, synthetic
    from fresh.data.plu import PLU_LIST
    from fresh.data.sets import HOMES, entries
    from fresh.models.embedding import token_encoder
    from fresh.models.frozen import FROZEN_BACKBONE
    from fresh.photos.intake import read_photo
    from fresh.runtime.inference import fast
    from fresh.runtime.sam import Segmenter

    fast(token_encoder(FROZEN_BACKBONE))  # For teaching a new model.
    Segmenter(read_photo(synthetic("Fresh").data).pixels, (1, 1), fast)  # For photos of several items.
    for card in shipped_cards():
        check(read_photo(synthetic("Fresh").data), announced(card.name).name).worst.piece.make_game()
        mark_prepared(card)
        print(f"{card.name}: ready", flush=True)
    try:
        download([PLU_LIST], "PLU codes")
        download(lemon_entries(), "lemons")
        for name in HOMES:
            download(list(entries(name).values()), name)
    except FreshError as error:
        print(f"fresh: {error} Until then, examples are synthetic.", file=sys.stderr)
        return 1
    print("Fresh now works with no network.")
    return 0
