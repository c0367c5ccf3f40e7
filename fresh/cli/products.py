"""`fresh products`."""

import argparse


def register(commands: argparse._SubParsersAction) -> None:
    pass
