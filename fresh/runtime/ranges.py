"""Downloads some of the tensors of a safetensors file, by asking for ranges of its bytes."""

import json
from http import HTTPStatus
from pathlib import Path

import requests
from safetensors import safe_open
from tqdm import tqdm

from fresh.files import replacing

LENGTH_BYTES = 8  # The file opens with the length of its JSON header.
MOST_HEADER_BYTES = 2**17


def fetch_tensors(url: str, prefix: str, target: Path, timeout: float) -> None:
    """Writes those under `prefix`, which must lie together. Does nothing if the server ignores ranges."""

    def ask(start: int, stop: int) -> requests.Response:
        return requests.get(url, headers={"Range": f"bytes={start}-{stop - 1}"}, stream=True, timeout=timeout)

    with ask(0, MOST_HEADER_BYTES) as opening:
        if opening.status_code != HTTPStatus.PARTIAL_CONTENT:
            return
        data_start = LENGTH_BYTES + int.from_bytes(opening.content[:LENGTH_BYTES], "little")
        every = json.loads(opening.content[LENGTH_BYTES:data_start])
    kept = {name: tensor for name, tensor in every.items() if name.startswith(prefix)}
    first, *_, last = sorted(offset for tensor in kept.values() for offset in tensor["data_offsets"])
    for tensor in kept.values():
        tensor["data_offsets"] = [offset - first for offset in tensor["data_offsets"]]
    header = json.dumps(kept).encode()
    header += b" " * (-len(header) % LENGTH_BYTES)  # Keeps the tensors aligned.
    with replacing(target) as draft, ask(data_start + first, data_start + last) as tensors:
        with (
            draft.open("wb") as file,
            tqdm.wrapattr(file, "write", last - first, desc="Downloading") as shown,
        ):
            file.write(len(header).to_bytes(LENGTH_BYTES, "little") + header)
            for chunk in tensors.iter_content(2**20):
                shown.write(chunk)
        safe_open(draft, "numpy")  # Refuses a file that was cut short.
