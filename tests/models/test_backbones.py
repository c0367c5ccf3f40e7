import os
import subprocess
import sys

from fresh.finders.detector import SCENE_ENCODER
from fresh.runtime.backbones import backbone_file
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
