"""`fresh serve`."""

import argparse


def register(commands: argparse._SubParsersAction) -> None:
    pass
