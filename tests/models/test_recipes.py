import json
import os
import shutil
import subprocess
import sys

import numpy as np
import pytest
import torch

from fresh.catalogue.cards import card
from fresh.models.pooling import pool
from fresh.paths import app_root, assets_dir, networks_dir


def test_a_recipe_rebuilds_weights_card_and_predictions_from_a_few_photos(data, tmp_path):
    """In a process of its own, on a copy of the app whose list of photos is short."""
    shutil.copytree(app_root() / "fresh", tmp_path / "fresh")
    assets = shutil.copytree(
        assets_dir(), tmp_path / "assets", ignore=shutil.ignore_patterns("*-ft*", "*-fe.s*")
    )
    header, *rows = (assets / "data/meat.csv").read_text("utf-8").splitlines()
    (assets / "data/meat.csv").write_text("\n".join([header, *rows[::20]]), "utf-8")
    recipe = assets / "cards/meat-resnet18-fe.json"  # Smaller batches, or so few photos give too few steps.
    recipe.write_text(recipe.read_text("utf-8").replace('"batch": 32', '"batch": 2'), "utf-8")
    (tmp_path / "cache").mkdir()
    networks_dir().mkdir(parents=True, exist_ok=True)
    (tmp_path / "cache" / networks_dir().name).symlink_to(networks_dir())
    environment = os.environ | {"PYTHONPATH": str(tmp_path), "FRESH_CACHE": str(tmp_path / "cache")}
    command = [sys.executable, "-m", "fresh", "train", "--recipe", "meat-resnet18-fe"]
    subprocess.run(command, cwd=tmp_path, env=environment, check=True)

    rebuilt = json.loads(recipe.read_bytes())
    assert rebuilt["weights_hash"] != card("meat-resnet18-fe").weights_hash
    assert rebuilt["weights_hash"] in (assets / "predictions/meat-resnet18-fe/paper.csv").read_text("utf-8")
    assert rebuilt["figures"]["paper"]["photos"] == sum(row.startswith("test/") for row in rows[::20])
    assert rebuilt["figures"]["paper"]["accuracy"] > 0.45  # Chance is a third.
    losses = rebuilt["run"]["curves"]["loss"]
    assert losses[-1] < losses[0]


def test_training_pools_regions_as_grading_does():
    rng = np.random.default_rng(0)
    logits, weights = rng.normal(0, 8, (4, 12, 3)), rng.uniform(0.1, 1, (4, 12))
    pooled = pool(torch.tensor(logits), torch.tensor(weights), torch).numpy()
    assert pooled == pytest.approx(np.stack([pool(*piece) for piece in zip(logits, weights, strict=True)]))
