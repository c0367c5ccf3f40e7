"""Pretrained backbones from the Hugging Face hub. A cached one never contacts it."""

import errno
import os
from contextlib import suppress
from pathlib import Path

from safetensors import SafetensorError, safe_open

from fresh.errors import FreshError
from fresh.files import writing_in

FILE = "model.safetensors"
STALL_SECONDS = 20
# A name keeps its revision for good: stored models were fitted on it.
REVISIONS = {
    "vit_small_patch14_dinov2.lvd142m": "4610ca143709d58a633b6397a74412c2c3842454",
    "vit_base_patch14_dinov2.lvd142m": "4685c99dabffe5affac90bd99dbffd25801ae58d",
    "resnet18.tv_in1k": "bbd144b3e5565108aad885f145491d11bc6ce807",
    "resnet50.tv_in1k": "78f3ecfdb38e06d9b8397f662e7ab8fee96026fa",
    "densenet121.tv_in1k": "f0d0f2698a02cb133b09d48396db6e1e46fe9f3b",
    "vgg16.tv_in1k": "b8d8aa2dd860af9233c8c67385a8097fd6c35d3f",
}

os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"  # Both are read when the hub's client is imported.
os.environ.setdefault("HF_HUB_DISABLE_XET", "1")  # Only the plain HTTP client obeys the time-outs.


def cached_file(name: str) -> Path | None:
    import huggingface_hub as hub

    cached = hub.try_to_load_from_cache(f"timm/{name}", FILE, revision=REVISIONS[name])
    return Path(cached) if isinstance(cached, str) and _is_whole(cached) else None


def backbone_file(name: str) -> Path:
    """The weights of a timm model, downloaded on first use."""
    if cached := cached_file(name):
        return cached
    import huggingface_hub as hub

    repository, revision = f"timm/{name}", REVISIONS[name]
    with writing_in(Path(hub.constants.HF_HUB_CACHE)):
        try:
            # The download itself would retry a silent hub for six minutes.
            hub.get_hf_file_metadata(
                hub.hf_hub_url(repository, FILE, revision=revision), timeout=STALL_SECONDS
            )
            return Path(hub.hf_hub_download(repository, FILE, revision=revision, force_download=True))
        except Exception as error:  # The hub's client raises those of its HTTP library as well as its own.
            if getattr(error, "errno", None) in (errno.ENOSPC, errno.EROFS, errno.EACCES):
                raise
            raise FreshError(
                f"The network {repository} could not be downloaded from huggingface.co. "
                "It is needed once: connect to the internet and try again."
            ) from error


def _is_whole(path: str) -> bool:
    with suppress(OSError, SafetensorError), safe_open(path, "numpy"):
        return True
    return False
