"""Makes the scene finder: the embeddings of the prompts that name each food. No photo's label is used."""

import numpy as np

from fresh.data.sets import local_photos
from fresh.runtime.texts import embed_names, embed_texts
from fresh.runtime.weights import Tensors, prefixed
from fresh.subjects import MEAT, PRODUCE
from fresh.training import prompts
from fresh.training.embeddings import embed_photos
from fresh.training.scenes import negative_photos

PRIOR_STEP = 1.5  # In log-odds, from a rare food to an ordinary one, and from that to a common one.


def train() -> Tensors:
    looks = [look for each in prompts.PRODUCE_LOOKS.values() for look in each]
    states = [embed_names(looks, each) for each in (prompts.SOUND, prompts.ROTTEN, prompts.BAGGED)]
    by_look = dict(zip(looks, np.stack(states, axis=1), strict=True))
    embedded = {
        food: np.concatenate([by_look[look] for look in each]) for food, each in prompts.PRODUCE_LOOKS.items()
    }
    for food, cuts in prompts.CUTS.items():
        texts = [template.format(cut) for cut in cuts for template in prompts.RAW]
        embedded[food] = embed_texts([*texts, *prompts.SURFACES.get(food, ())])
    for kind, things in prompts.REFUSED.items():
        embedded[kind] = embed_names(things, [prompts.PLAIN])
    common = {*prompts.COMMON, *prompts.CUTS, *prompts.REFUSED}
    priors = {name: np.array([PRIOR_STEP * ((name in common) - (name in prompts.RARE))]) for name in embedded}
    return prefixed("prompts", embedded) | prefixed("priors", priors) | {"centre": _centre()}


def _centre() -> np.ndarray:
    """What all photos share. Without it, cosines mean what teaching expects of them."""
    food = [local_photos(PRODUCE.photo_set, "val"), local_photos(MEAT.photo_set, "train")[::6]]
    sets = [negative_photos(), *([entry.path for entry in entries] for entries in food)]
    return np.mean([embed_photos(files).mean(axis=0) for files in sets], axis=0)
