"""Trains the UNet on model-labelled rot, and then the DenseNet on photos with the UNet's masks."""

from functools import partial

import numpy as np
import torch
from scipy.special import expit

from fresh.cards import Card, save_figures
from fresh.catalogue.loading import load_model
from fresh.grades import FRESH
from fresh.models.logits import calibrated
from fresh.models.regions import cut_regions, region_logits
from fresh.models.rot import SIDE, grader_encoder, unet_encoder
from fresh.models.whole import placed_labels
from fresh.photos.intake import open_photo
from fresh.photos.pixels import resize, resize_labels
from fresh.runtime.encoders import TorchEncoder
from fresh.runtime.weights import prefixed
from fresh.subjects import MEAT
from fresh.training.calibration import Fit
from fresh.training.checkpoints import step_name
from fresh.training.classifier import Pictures, fit_classifier
from fresh.training.detectors import shipped_finder
from fresh.training.heads import HeadRecipe, tensors_of
from fresh.training.lone_fold import lone_fold_fit
from fresh.training.loop import on_device
from fresh.training.loop import train as run_loop
from fresh.training.meat_rows import meat_rows
from fresh.training.regions import samples
from fresh.training.scenes import meat_scenes


def train(card: Card) -> Fit:
    recipe, meat = HeadRecipe(**card.recipe.settings), meat_rows()
    views = on_device(np.stack([resize(open_photo(entry.path).pixels, SIDE, SIDE) for entry in meat.photos]))
    maps = [_region_map(row) for row in range(len(views))]

    def fit(left_out: tuple[int, ...]) -> Fit:
        held_out, rows = next(iter(left_out), None), meat.split(left_out)
        checkpoint = step_name(card.name, recipe, left_out)
        unet = _fit_unet(recipe, views, _rot_masks(maps, held_out), rows[0], f"{checkpoint}-unet")
        with torch.no_grad():
            marks = torch.cat([255 * unet(batch).sigmoid() for batch in views.split(32)])
        marked = torch.cat([views, marks[..., None].byte()], dim=-1)
        grade = partial(fit_classifier, grader_encoder(card), recipe, labels=meat.grades, rows=rows)
        grader, curves = grade(_pictures(marked), checkpoint=checkpoint)
        if held_out is None:  # The study's own variant, for comparison.
            mask_only = marked * on_device(np.array([0, 0, 0, 1], np.uint8))
            _, theirs = grade(_pictures(mask_only), checkpoint=f"{checkpoint}-mask-only")
            best = {"photo_and_mask": max(curves["validation"]), "mask_only": max(theirs["validation"])}
            save_figures(card.name, {"validation_accuracy": best})
        return grader.tensors(held_out) | prefixed(unet.spec.backbone, tensors_of(unet.backbone)), curves

    return lone_fold_fit(card, fit)


def _region_map(row: int) -> np.ndarray:
    piece = meat_scenes(0)[row].largest_piece(shipped_finder(MEAT))
    return resize_labels(placed_labels(cut_regions(piece), piece.outline.shape, piece.box), (SIDE, SIDE))


def _rot_masks(maps: list[np.ndarray], held_out_fold: int | None) -> torch.Tensor:
    """Rot is a region of meat that the meat model, seeing it alone, takes for spoiled."""
    head = load_model(MEAT.default_model, held_out_fold).weights
    masks = []
    for labels, sample, grade in zip(maps, samples(0), meat_rows().grades, strict=True):
        logits = calibrated(region_logits(head, sample.features), head["calibration"])
        masks.append(np.append((expit(logits[:, 0]) > 0.5) & (grade != FRESH), False)[labels])
    return on_device(np.stack(masks))


def _fit_unet(
    recipe: HeadRecipe, views: torch.Tensor, masks: torch.Tensor, rows: np.ndarray, checkpoint: str
) -> TorchEncoder:
    pictures = _pictures(torch.cat([views, masks[..., None].byte()], dim=-1))

    def jaccard_loss(unet: TorchEncoder, batch: np.ndarray) -> torch.Tensor:
        """Over the whole batch: most photos have no rot, and photo by photo an empty mask would win."""
        both = pictures(batch, True)
        marked, wanted = unet(both[..., :3]).float().sigmoid(), both[..., 3]
        shared = (marked * wanted).sum()
        return 1 - (shared + 1) / (marked.sum() + wanted.sum() - shared + 1)

    return run_loop(partial(TorchEncoder, unet_encoder()), recipe, rows, jaccard_loss, None, checkpoint)[0]


def _pictures(marked: torch.Tensor) -> Pictures:
    def changed(picture: torch.Tensor) -> torch.Tensor:
        picture = picture.rot90(int(torch.randint(4, ()))).float()
        light = (0.1 * torch.randn(1) + 0.02 * torch.randn(3)).exp().to(picture)
        picture[..., :3] = (picture[..., :3] * light).clip(0, 255)
        return picture.flip(1) if torch.rand(()) < 0.5 else picture

    return lambda rows, augmented: (
        torch.stack(list(map(changed, marked[rows]))) if augmented else marked[rows]
    )
