"""The networks in PyTorch, from uint8 pictures of (n, height, width, channels) onwards."""

from typing import Any

import torch
from torch import nn

from fresh.runtime.backbones import SIGLIP, backbone_file
from fresh.runtime.inference import Encoder
from fresh.runtime.networks import OWN_NETWORKS
from fresh.runtime.sam_networks import SamDecoder
from fresh.runtime.weights import load_weights

IMAGENET = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)  # The mean and the spread of each channel.
NORMALISATIONS = {SIGLIP: ((0.5, 0.5, 0.5), (0.5, 0.5, 0.5))}


class TorchEncoder(nn.Module):
    mean: torch.Tensor
    spread: torch.Tensor

    def __init__(self, spec: Encoder) -> None:
        super().__init__()
        self.spec = spec
        self.backbone: Any = OWN_NETWORKS[spec.backbone]() if spec.backbone in OWN_NETWORKS else _timm(spec)
        if spec.trained:
            learned = load_weights(spec.trained, spec.backbone)
            state = self.backbone.state_dict() | {name: torch.tensor(learned[name]) for name in learned}
            self.backbone.load_state_dict(state)
        mean, spread = NORMALISATIONS.get(spec.backbone, IMAGENET)
        # A fourth channel is a mask.
        self.register_buffer("mean", 255 * torch.tensor([*mean, 0.0][: spec.channels]))
        self.register_buffer("spread", 255 * torch.tensor([*spread, 0.5][: spec.channels]))
        self.eval()

    def forward(self, pictures: torch.Tensor, kept: torch.Tensor | None = None) -> torch.Tensor:
        batch = ((pictures.float() - self.mean) / self.spread).permute(0, 3, 1, 2)
        if not self.training:  # Training is faster with the channels last, as they came.
            batch = batch.contiguous()
        if self.spec.output == "plain":
            return self.backbone(batch)
        if self.spec.output == "tokens":
            return self.backbone.forward_features(batch)
        if kept is not None:
            return self._of_patches(batch, kept)
        layers = self.backbone.forward_intermediates(
            batch,
            indices=self.spec.blocks,
            norm=True,
            stop_early=True,
            output_fmt="NLC",
            intermediates_only=True,
        )
        return torch.cat([tokens.mean(dim=1) for tokens in layers], dim=1)

    def _of_patches(self, batch: torch.Tensor, kept: torch.Tensor) -> torch.Tensor:
        vit = self.backbone
        patches = vit.patch_embed(batch) + vit.pos_embed[:, 1:]
        patches = patches.gather(1, kept[..., None].expand(-1, -1, patches.shape[2]))
        class_token = (vit.cls_token + vit.pos_embed[:, :1]).expand(batch.shape[0], -1, -1)
        return vit.norm(vit.blocks(torch.cat([class_token, patches], dim=1)))


def torch_network(spec: Encoder) -> nn.Module:
    return SamDecoder().eval() if spec.output == "masks" else TorchEncoder(spec)


def _timm(spec: Encoder) -> nn.Module:
    import timm  # It imports the hub's client, which must come after backbones.py has set it up.

    options: dict[str, Any] = {} if spec.output == "plain" else {"img_size": spec.side}
    if not spec.trained:  # Fine-tuned weights replace every pretrained one, so those are not fetched.
        options |= {"pretrained": True, "pretrained_cfg_overlay": {"file": str(backbone_file(spec.backbone))}}
    return timm.create_model(spec.backbone, num_classes=0, in_chans=spec.channels, **options)
