"""SAM 2.1 in PyTorch, as two networks: one reads a picture, and one outlines what is at a point of it."""

from typing import Any

import torch
from torch import nn

from fresh.runtime.backbones import SAM, backbone_file
from fresh.runtime.sam import LEVEL_SIZES, LEVELS, SIDE
from fresh.runtime.weights import load_weights


def _sam() -> Any:
    """The library's default is the tiny model. It runs here at half its usual size, four times as fast."""
    from transformers import Sam2Config, Sam2Model

    config = Sam2Config()
    config.prompt_encoder_config.image_size = SIDE
    config.vision_config.backbone_feature_sizes = [[side, side] for _, side in LEVELS]
    model, weights = Sam2Model(config), load_weights(backbone_file(SAM))
    model.load_state_dict({name: torch.tensor(weights[name]) for name in model.state_dict()})
    return model


class SamEncoder(nn.Module):
    """Its feature maps, flattened and joined."""

    def __init__(self) -> None:
        super().__init__()
        self.sam = _sam()

    def forward(self, batch: torch.Tensor) -> torch.Tensor:
        return torch.cat([level.flatten(1) for level in self.sam.get_image_embeddings(batch)], dim=1)


class SamDecoder(nn.Module):
    """One picture's features and (n, 2) points to (n, 3, 1 + pixels): a mask's quality, then its logits."""

    def __init__(self) -> None:
        super().__init__()
        self.sam = _sam()

    def forward(self, features: torch.Tensor, points: torch.Tensor) -> torch.Tensor:
        parts = features.split(LEVEL_SIZES, dim=1)
        levels = [
            part.reshape(1, width, side, side) for part, (width, side) in zip(parts, LEVELS, strict=True)
        ]
        answer = self.sam(image_embeddings=levels, input_points=points[None, :, None])
        return torch.cat([answer.iou_scores[0, :, :, None], answer.pred_masks[0].flatten(2)], dim=2)
