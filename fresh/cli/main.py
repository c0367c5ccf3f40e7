"""Parses the command line. Each command imports what it needs when it runs, so that --help is instant."""

import argparse
import io
import sys
from collections.abc import Sequence

from fresh.cli import (
    add_model,
    app,
    case,
    cost,
    data,
    evaluate,
    explain,
    keys,
    models,
    predict,
    prefetch,
    products,
    round,
    sales,
    scale,
    serve,
    store,
    train,
)
from fresh.errors import FreshError

COMMANDS = (
    *(app, serve, predict, explain, round, products, scale),
    *(cost, case, sales),
    *(models, train, add_model, evaluate),
    *(keys, store, prefetch, data),
)


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="fresh", description="Grade the freshness of food from a photo, see why, and price the mistakes."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for command in COMMANDS:
        command.register(commands)
    arguments = parser.parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):  # A name that the terminal cannot show must stop nothing.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        return arguments.run(arguments)
    except BrokenPipeError:  # The reader, such as `head`, has seen enough.
        return 1
    except (FreshError, OSError) as error:
        print(f"fresh: {error}", file=sys.stderr)
        return 1
    except MemoryError:
        print("fresh: The machine ran out of memory. Close other programs, and try again.", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
