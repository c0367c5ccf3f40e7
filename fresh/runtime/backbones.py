"""Pretrained backbones from the Hugging Face hub. A cached one never contacts it."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock
from safetensors import SafetensorError, safe_open

from fresh.errors import FreshError
from fresh.files import DRAFT, writing_in
from fresh.paths import cache_dir
from fresh.runtime.ranges import fetch_tensors

FILE = "model.safetensors"
STALL_SECONDS = 20
SIGLIP, SAM = "google/siglip2-base-patch16-224", "facebook/sam2.1-hiera-tiny"  # The other names are timm's.
# A name keeps its revision for good: stored models were fitted on it.
REVISIONS = {
    "vit_small_patch14_dinov2.lvd142m": "4610ca143709d58a633b6397a74412c2c3842454",
    "vit_base_patch14_dinov2.lvd142m": "4685c99dabffe5affac90bd99dbffd25801ae58d",
    "resnet18.tv_in1k": "bbd144b3e5565108aad885f145491d11bc6ce807",
    "resnet50.tv_in1k": "78f3ecfdb38e06d9b8397f662e7ab8fee96026fa",
    "densenet121.tv_in1k": "f0d0f2698a02cb133b09d48396db6e1e46fe9f3b",
    "vgg16.tv_in1k": "b8d8aa2dd860af9233c8c67385a8097fd6c35d3f",
    SIGLIP: "75de2d55ec2d0b4efc50b3e9ad70dba96a7b2fa2",
    SAM: "de431c4043854a71d8101e17995dfe596bf101a5",
}

os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"  # Both are read when the hub's client is imported.
os.environ.setdefault("HF_HUB_DISABLE_XET", "1")  # Only the plain HTTP client obeys the time-outs.


def cached_file(name: str) -> Path | None:
    return _part_path(name) if _is_whole(_part_path(name)) else _in_hub_cache(name)


def backbone_file(name: str) -> Path:
    """The weights that pictures need, downloaded on first use. Of SigLIP, that is a quarter of its file."""
    if name == SIGLIP and not cached_file(name):
        part = _part_path(name)
        with _reachable(name, part.parent) as url, FileLock(f"{part}.lock"):  # Once is enough, whoever asks.
            if not _is_whole(part):
                fetch_tensors(url, "vision_model.", part, STALL_SECONDS)
    return cached_file(name) or whole_file(name)


def whole_file(name: str) -> Path:
    import huggingface_hub as hub

    if cached := _in_hub_cache(name):
        return cached
    with _reachable(name, Path(hub.constants.HF_HUB_CACHE)):
        return Path(
            hub.hf_hub_download(_repository(name), FILE, revision=REVISIONS[name], force_download=True)
        )


def arrived_bytes(name: str) -> int:
    """Of a download that is under way."""
    import huggingface_hub as hub

    blobs = Path(hub.constants.HF_HUB_CACHE, f"models--{_repository(name).replace('/', '--')}", "blobs")
    with suppress(OSError):  # It may finish meanwhile.
        drafts = [*_part_path(name).parent.glob(f"{DRAFT}*"), *blobs.glob("*.incomplete")]
        return max((draft.stat().st_size for draft in drafts), default=0)
    return 0


def not_downloaded(name: str) -> str:
    return (
        f"The network {_repository(name)} could not be downloaded from huggingface.co. "
        "It is needed once: connect to the internet and try again."
    )


@contextmanager
def _reachable(name: str, folder: Path) -> Iterator[str]:
    """The address of its weights, for a download whose every failure gets one clear message."""
    import huggingface_hub as hub

    url = hub.hf_hub_url(_repository(name), FILE, revision=REVISIONS[name])
    with writing_in(folder):
        try:
            # The download itself would retry a silent hub for six minutes.
            hub.get_hf_file_metadata(url, timeout=STALL_SECONDS)
            yield url
        except FreshError:
            raise
        except Exception as error:  # The hub's client raises those of its HTTP library as well as its own.
            if getattr(error, "errno", None) in (errno.ENOSPC, errno.EROFS, errno.EACCES):
                raise
            raise FreshError(not_downloaded(name)) from error


def _is_whole(path: str | Path) -> bool:
    with suppress(OSError, SafetensorError), safe_open(path, "numpy"):
        return True
    return False


def _in_hub_cache(name: str) -> Path | None:
    import huggingface_hub as hub

    cached = hub.try_to_load_from_cache(_repository(name), FILE, revision=REVISIONS[name])
    return Path(cached) if isinstance(cached, str) and _is_whole(cached) else None


def _part_path(name: str) -> Path:
    return cache_dir() / "backbones" / REVISIONS[name] / FILE


def _repository(name: str) -> str:
    return name if "/" in name else f"timm/{name}"
