"""Pretrained backbones from the Hugging Face hub. A cached one never contacts it."""

import os
from pathlib import Path

from fresh.errors import FreshError

FILE = "model.safetensors"
STALL_SECONDS = 20

os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"  # Both are read when the hub's client is imported.
os.environ.setdefault("HF_HUB_DISABLE_XET", "1")  # Only the plain HTTP client obeys the time-outs.


def cached_file(name: str) -> Path | None:
    import huggingface_hub as hub

    cached = hub.try_to_load_from_cache(f"timm/{name}", FILE)
    return Path(cached) if isinstance(cached, str) else None


def backbone_file(name: str) -> Path:
    """The weights of a timm model, downloaded on first use."""
    if cached := cached_file(name):
        return cached
    import huggingface_hub as hub

    repository = f"timm/{name}"
    try:
        # The download itself would retry a silent hub for six minutes.
        hub.get_hf_file_metadata(hub.hf_hub_url(repository, FILE), timeout=STALL_SECONDS)
        return Path(hub.hf_hub_download(repository, FILE))
    except Exception as error:  # The hub's client raises those of its HTTP library as well as its own.
        raise FreshError(
            f"The network {repository} could not be downloaded from huggingface.co. "
            "It is needed once: connect to the internet and try again."
        ) from error
