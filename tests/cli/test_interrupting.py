import signal
import subprocess
import sys

from fresh.catalogue.cards import card
from fresh.store.checks import saved_checks
from tests.pictures import drawn, write_classes


def test_ctrl_c_saves_what_was_done_and_says_so(tmp_path):
    write_classes(tmp_path, {"shelf": drawn("Fresh", 60)})
    command = [
        sys.executable,
        "-m",
        "fresh",
        "predict",
        tmp_path,
        "--model",
        "meat",
        "--save",
        "--format",
        "jsonl",
    ]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(
            signal.SIGINT, signal.SIG_DFL
        ),  # A background job inherits "ignore".
    ) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        _, errors = process.communicate()
    saved = len(saved_checks(card("meat")))
    assert process.returncode == 130
    assert 0 < saved < 60
    assert f"Saved the results of {saved} of 60 photos." in errors
    assert "Traceback" not in errors
