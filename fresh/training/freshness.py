"""Trains the freshness of produce: a logistic head beside prompts, with a fit that leaves out each source."""

from collections import Counter

import numpy as np
from scipy.special import logit
from sklearn.linear_model import LogisticRegression

from fresh.cards import Card
from fresh.costs.scenario import default_scenario
from fresh.data.sets import local_photos
from fresh.grades import FRESH, HALF_FRESH
from fresh.models.freshness import PROMPTS, grade_log_odds, with_prompts
from fresh.runtime.heads import linear_head, run_head
from fresh.runtime.texts import embed_names
from fresh.runtime.weights import Tensors, fold_name, part, prefixed
from fresh.subjects import PRODUCE
from fresh.training import prompts
from fresh.training.calibration import Fit, cross_fit, slope_and_offset
from fresh.training.embeddings import embed_photos

MEMORY_EVERY = 5


def train(card: Card) -> Fit:
    settings, texts = card.recipe.settings, rot_prompts()
    photos, on_sale = local_photos(card.about.photo_set), local_photos(PRODUCE.photo_set, "train")
    features, shop = (
        with_prompts(embed_photos([entry.path for entry in entries]), texts) for entries in (photos, on_sale)
    )
    grades = np.array([card.classes.index(entry.label) for entry in photos])
    sources = np.array([entry.fold for entry in photos])

    def fit(left_out: tuple[int, ...]) -> Fit:
        kept = ~np.isin(sources, left_out)
        weights = [_balanced(sources[kept], grades[kept]), np.full(len(shop), settings["shop"] / len(shop))]
        decayed = np.append(grades[kept] != FRESH, np.zeros(len(shop), bool))
        regression = LogisticRegression(C=1 / settings["weight_decay"], tol=1e-6, max_iter=2000)
        regression.fit(np.vstack([features[kept], shop]), decayed, np.concatenate(weights))
        return linear_head(regression.coef_, regression.intercept_), {}

    def calibrate(scores: np.ndarray, answers: np.ndarray) -> Tensors:
        """Half of these photos are past their best. Far fewer are on a shelf, which moves the offset."""
        fresh = answers == FRESH
        is_fresh = slope_and_offset(scores, fresh)
        is_fresh[1] += logit(default_scenario(card.about).shelf[FRESH]) - logit(fresh.mean())
        is_half_fresh = slope_and_offset(scores[~fresh], answers[~fresh] == HALF_FRESH)
        is_half_fresh[0] = min(is_half_fresh[0], 0)  # More decay never makes spoiled less likely.
        return {"calibration": np.column_stack([is_fresh, is_half_fresh])}

    heads, curves = cross_fit(
        fit, lambda head, rows: run_head(head, features[rows])[:, 0], grades, sources, calibrate
    )
    known = np.vstack([features, shop[::2]])[::MEMORY_EVERY]
    memory = {"features": known[:, :-1], "log_odds": grade_log_odds(part(heads, fold_name(None)), known)}
    return heads | prefixed(PROMPTS, texts) | prefixed("memory", memory), curves


def rot_prompts() -> Tensors:
    """Each food sound and rotten. What a bag, a crate or dim light does to a prompt is made equal in both."""
    looks = [look for each in prompts.PRODUCE_LOOKS.values() for look in each]
    sound, rotten = (embed_names(looks, each) for each in (prompts.SOUND, (*prompts.ROTTEN, prompts.WILTED)))
    middles, settings = (sound + rotten) / 2, _setting_directions()

    def levelled(texts: np.ndarray, middle: np.ndarray) -> np.ndarray:
        return texts - (texts - middle) @ settings @ settings.T

    harmless = embed_names(list(prompts.HARMLESS.values()), prompts.SOUND)
    marked = levelled(harmless, middles[[looks.index(look) for look in prompts.HARMLESS]])
    return {"sound": np.vstack([levelled(sound, middles), marked]), "rotten": levelled(rotten, middles)}


def _setting_directions() -> np.ndarray:
    """(width, settings), orthonormal."""
    places = ["", *prompts.SETTINGS]
    names = [f"{food} {place}".strip() for place in places for food in prompts.SETTING_FOODS]
    plain, *placed = (
        each.mean(axis=0) for each in np.split(embed_names(names, [prompts.PLAIN]), len(places))
    )
    return np.linalg.qr((np.stack(placed) - plain).T)[0]


def _balanced(sources: np.ndarray, grades: np.ndarray) -> np.ndarray:
    """Fresh and the rest each weigh one in all. A large source counts for less than its size."""
    pairs = list(zip(sources, grades, strict=True))
    sizes = Counter(pairs)
    weights, fresh = np.array([sizes[pair] ** -0.5 for pair in pairs]), grades == FRESH
    return weights / np.where(fresh, weights[fresh].sum(), weights[~fresh].sum())
