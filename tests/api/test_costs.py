import json

from fresh.cli.main import main

PREDICTIONS = b"actual;predicted\r\nfresh;fresh\r\nspoiled;fresh\r\nhalf-fresh;spoiled\r\n"


def test_predictions_are_priced_as_by_fresh_cost(device, tmp_path, capsys):
    def printed(*options):
        assert main(["cost", "--format=json", *options]) == 0
        return json.loads(capsys.readouterr().out)

    (own := tmp_path / "ours.csv").write_bytes(PREDICTIONS)
    assert device.post("costs").json() == printed()
    assert device.post("costs", data={"set": "grouped"}).json() == printed("--set=grouped")
    sent = device.post("costs", files={"predictions": (own.name, PREDICTIONS)})
    assert sent.json() == printed(f"--predictions={own}")


def test_the_stores_own_hand_checks_are_not_priced_for_a_device(device):
    assert "staff only" in device.post("costs", data={"set": "store"}).json()["detail"]
