"""The frozen networks, in PyTorch. Each takes (n, side, side, 3) uint8 pictures."""

from typing import Any

import timm
import torch
from timm.data import IMAGENET_DEFAULT_MEAN, IMAGENET_DEFAULT_STD
from torch import nn

from fresh.models.backbones import backbone_file
from fresh.models.runtime import Encoder


class TorchEncoder(nn.Module):
    mean: torch.Tensor
    spread: torch.Tensor

    def __init__(self, spec: Encoder) -> None:
        super().__init__()
        self.spec = spec
        size: dict[str, Any] = {} if spec.output == "pooled" else {"img_size": spec.side}
        self.backbone: Any = timm.create_model(
            spec.backbone,
            pretrained=True,
            pretrained_cfg_overlay={"file": str(backbone_file(spec.backbone))},
            num_classes=0,
            **size,
        )
        self.register_buffer("mean", 255 * torch.tensor(IMAGENET_DEFAULT_MEAN))
        self.register_buffer("spread", 255 * torch.tensor(IMAGENET_DEFAULT_STD))
        self.eval()

    def forward(self, pictures: torch.Tensor) -> torch.Tensor:
        batch = ((pictures.float() - self.mean) / self.spread).permute(0, 3, 1, 2).contiguous()
        if self.spec.output == "pooled":
            return self.backbone(batch)
        if self.spec.output == "tokens":
            return self.backbone.forward_features(batch)
        layers = self.backbone.forward_intermediates(
            batch,
            indices=self.spec.blocks,
            norm=True,
            stop_early=True,
            output_fmt="NLC",
            intermediates_only=True,
        )
        return torch.cat([tokens.mean(dim=1) for tokens in layers], dim=1)
