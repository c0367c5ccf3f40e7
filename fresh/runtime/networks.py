"""The networks that timm does not offer as they are needed."""

from collections.abc import Callable
from itertools import pairwise

import torch
from safetensors import safe_open
from torch import nn
from torchvision.models import vgg

from fresh.runtime.backbones import SAM, SIGLIP, backbone_file
from fresh.runtime.sam_networks import SamEncoder

VGG16 = "vgg16.tv_in1k"


class SlimUNet(nn.Module):
    """Pictures to (n, height, width) log-odds of rot. Both sides must be multiples of 16."""

    def __init__(self, widths: tuple[int, ...] = (16, 16, 32, 64)) -> None:
        super().__init__()
        self.down = nn.ModuleList(_convolutions(*pair, stride=2) for pair in pairwise((3, *widths)))
        self.up = nn.ModuleList(_convolutions(deep + skip, skip) for deep, skip in pairwise(widths[::-1]))
        self.output = nn.Conv2d(widths[0], 1, 1)

    def forward(self, values: torch.Tensor) -> torch.Tensor:
        skips = []
        for block in self.down:
            values = block(values)
            skips.append(values)
        for block, skip in zip(self.up, skips[-2::-1], strict=True):
            values = block(torch.cat([nn.functional.interpolate(values, scale_factor=2), skip], dim=1))
        return nn.functional.interpolate(self.output(values), scale_factor=2, mode="bilinear")[:, 0]


def _convolutions(inputs: int, outputs: int, stride: int = 1) -> nn.Sequential:
    first, second = nn.Conv2d(inputs, outputs, 3, stride, 1), nn.Conv2d(outputs, outputs, 3, 1, 1)
    return nn.Sequential(
        first, nn.BatchNorm2d(outputs), nn.ReLU(), second, nn.BatchNorm2d(outputs), nn.ReLU()
    )


def small_cnn() -> nn.Sequential:
    """The produce study's two blocks. Its dense layers are the head."""
    first, second = (nn.Conv2d(inputs, 32, 3) for inputs in (3, 32))
    return nn.Sequential(first, nn.ReLU(), nn.MaxPool2d(2), second, nn.ReLU(), nn.MaxPool2d(2), nn.Flatten())


def vgg16_blocks() -> nn.Sequential:
    """Without the dense layers, which are nine tenths of the weights."""
    blocks = vgg.make_layers(vgg.cfgs["D"])
    with safe_open(backbone_file(VGG16), "torch") as file:
        blocks.load_state_dict({name: file.get_tensor(f"features.{name}") for name in blocks.state_dict()})
    return blocks.append(nn.Flatten())


class SiglipTokens(nn.Module):
    """Pictures to (n, patches, width): SigLIP's vision tower, up to the layer that pools the patches."""

    def __init__(self) -> None:
        super().__init__()
        import transformers

        transformers.logging.set_verbosity_error()  # It would list the weights that are not used.
        transformers.logging.disable_progress_bar()
        config = transformers.SiglipVisionConfig.from_dict({"vision_use_head": False})
        self.tower = transformers.SiglipVisionModel.from_pretrained(
            backbone_file(SIGLIP).parent, config=config
        )

    def forward(self, values: torch.Tensor) -> torch.Tensor:
        return self.tower(pixel_values=values).last_hidden_state


OWN_NETWORKS: dict[str, Callable[[], nn.Module]] = {
    "slim-unet": SlimUNet,
    "small-cnn": small_cnn,
    VGG16: vgg16_blocks,
    SIGLIP: SiglipTokens,
    SAM: SamEncoder,
}
