"""SigLIP 2's text embeddings. Only training and products with a new name need them."""

import json
import subprocess
import sys
from collections.abc import Sequence

import numpy as np

from fresh.errors import FreshError
from fresh.runtime.backbones import REVISIONS, SIGLIP, not_downloaded, whole_file
from fresh.runtime.heads import unit

BATCH = 32
LENGTH = 64  # It was trained on lower-case texts, padded to this many tokens.


def embed_texts(texts: Sequence[str]) -> np.ndarray:
    """(n, width) unit vectors, from a process of its own, which takes PyTorch away when it ends."""
    whole_file(SIGLIP)
    command = [sys.executable, "-P", "-m", __name__]
    done = subprocess.run(command, input=json.dumps(list(texts)).encode(), stdout=subprocess.PIPE)
    if done.returncode:
        raise FreshError(done.stdout.decode().strip() or "The names could not be prepared.")
    return unit(np.frombuffer(done.stdout, np.float32).reshape(len(texts), -1))


def embed_names(names: Sequence[str], templates: Sequence[str]) -> np.ndarray:
    """(n, width) unit vectors: the mean of each name in every template, which is steadier than any one."""
    texts = embed_texts([template.format(name) for name in names for template in templates])
    return unit(texts.reshape(len(names), len(templates), -1).mean(axis=1))


def _write_embeddings(texts: list[str]) -> None:
    import torch
    import transformers

    transformers.logging.set_verbosity_error()  # It would list the vision tower's weights as unused.
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(SIGLIP, revision=REVISIONS[SIGLIP])
        tower = transformers.SiglipTextModel.from_pretrained(SIGLIP, revision=REVISIONS[SIGLIP])
    except OSError:
        print(not_downloaded(SIGLIP))
        sys.exit(1)
    lower = [text.lower() for text in texts]
    ids = tokenizer(lower, padding="max_length", max_length=LENGTH, truncation=True, return_tensors="pt")
    with torch.inference_mode():
        for batch in ids.input_ids.split(BATCH):
            sys.stdout.buffer.write(tower(input_ids=batch).pooler_output.numpy().tobytes())


if __name__ == "__main__":
    _write_embeddings(json.load(sys.stdin))
