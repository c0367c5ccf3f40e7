import os
import subprocess
import sys

import numpy as np
import pytest
from safetensors import SafetensorError
from safetensors.numpy import load_file, save

from fresh.finders.detector import SCENE_ENCODER
from fresh.runtime.backbones import backbone_file
from fresh.runtime.ranges import fetch_tensors
from tests.servers import file_server, silent_server

FETCH = f"""
from fresh.runtime import backbones
backbones.STALL_SECONDS = 1
try:
    print(backbones.backbone_file({SCENE_ENCODER.backbone!r}))
except backbones.FreshError as error:
    print(error)
"""


def fetch_in_a_new_process(**environment):
    """The hub's client reads its settings once, on import."""
    plain = {name: value for name, value in os.environ.items() if not name.endswith("_TIMEOUT")}
    command = [sys.executable, "-c", FETCH]
    return subprocess.run(
        command, env=plain | environment, capture_output=True, text=True, timeout=120
    ).stdout


def test_a_cached_backbone_never_contacts_the_hub():
    cached = backbone_file(SCENE_ENCODER.backbone)
    with file_server({}) as (url, asked):
        assert fetch_in_a_new_process(HF_ENDPOINT=url).strip() == str(cached)
    assert asked == []


def test_a_stalled_hub_ends_in_a_clear_message(tmp_path):
    with silent_server() as url:
        message = fetch_in_a_new_process(HF_ENDPOINT=url, HF_HOME=str(tmp_path), HF_HUB_CACHE=str(tmp_path))
    assert SCENE_ENCODER.backbone in message
    assert "could not be downloaded" in message


TOWERS = {
    name: np.arange(size, dtype=np.float32)
    for name, size in (("text.a", 9), ("vision.a", 5), ("vision.b", 7))
}


def test_only_the_wanted_tensors_are_fetched(tmp_path):
    with file_server({"/file": save(TOWERS)}, ranges=True) as (url, _):
        fetch_tensors(f"{url}/file", "vision.", tmp_path / "part", 5)
    fetched = {name: values.tolist() for name, values in load_file(tmp_path / "part").items()}
    assert fetched == {name: TOWERS[name].tolist() for name in ("vision.a", "vision.b")}


def test_nothing_is_kept_from_a_server_that_ignores_ranges_or_stops_short(tmp_path):
    with file_server({"/file": save(TOWERS)}) as (url, _):
        fetch_tensors(f"{url}/file", "vision.", tmp_path / "part", 5)
    with file_server({"/file": save(TOWERS)[:-4]}, ranges=True) as (url, _), pytest.raises(SafetensorError):
        fetch_tensors(f"{url}/file", "vision.", tmp_path / "part", 5)
    assert list(tmp_path.iterdir()) == []
