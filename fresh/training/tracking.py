"""Copies a run's record from its card to Weights & Biases."""

from importlib.util import find_spec

import pandas as pd

from fresh.errors import FreshError
from fresh.models.catalogue import Card


def require_wandb() -> None:
    if find_spec("wandb") is None:
        raise FreshError("--wandb needs the wandb package. Install it with `pip install wandb`.")


def log_run(card: Card) -> None:
    import wandb

    quiet = wandb.Settings(disable_git=True, x_disable_meta=True, x_disable_stats=True)
    with wandb.init(project="fresh", name=card.name, config=card.recipe, settings=quiet) as run:
        for epoch in pd.DataFrame(card.run["curves"]).to_dict("records"):
            run.log(epoch)
        run.summary.update(card.figures)
