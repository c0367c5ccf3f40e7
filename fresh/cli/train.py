"""`fresh train`."""

import argparse


def register(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser("train", help="rebuild a shipped model from the public photos")
    parser.add_argument("--recipe", required=True, metavar="MODEL", help="a model, or meat-finder")
    parser.add_argument("--restart", action="store_true", help="drop the saved steps of earlier runs first")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from fresh.training.checkpoints import forget_checkpoints
    from fresh.training.recipes import train_recipe

    if arguments.restart:
        forget_checkpoints()
    train_recipe(arguments.recipe)
    print(f"Trained {arguments.recipe}. Run `fresh evaluate` to rebuild the stored predictions.")
    return 0
