"""Copies a run's record from its card to Weights & Biases."""

from importlib.util import find_spec

import msgspec
import pandas as pd

from fresh.cards import Card
from fresh.errors import FreshError


def require_wandb() -> None:
    if find_spec("wandb") is None:
        raise FreshError("--wandb needs the wandb package. Install it with `pip install wandb`.")


def log_run(card: Card) -> None:
    import wandb

    quiet = wandb.Settings(disable_git=True, x_disable_meta=True, x_disable_stats=True)
    with wandb.init(
        project="fresh", name=card.name, config=msgspec.to_builtins(card.recipe), settings=quiet
    ) as run:
        for epoch in pd.DataFrame(card.run["curves"]).to_dict("records"):
            run.log(epoch)
        run.summary.update(card.figures)
