from datetime import datetime, timedelta

from fresh.data.examples import synthetic
from fresh.reports.round_exports import export
from fresh.store.rounds import STORE_LOG


def test_a_handheld_runs_a_round_and_a_retried_photo_is_logged_once(device):
    def add(title, **options):
        return device.post(f"{address}/photos", files={"photo": ("a.jpg", synthetic(title).data)}, **options)

    number = device.post("rounds").json()["id"]
    address = f"rounds/{number}"
    assert device.post("rounds").json()["id"] == number
    first, again = (add("Mouldy orange", headers={"Idempotency-Key": "1"}).json() for _ in range(2))
    assert (again, first["repeated"]) == (first, False)
    assert add("Mouldy orange").json() == first | {"repeated": True}
    doubted = add("Fresh", data={"food": "fish"}).json()["items"][0]
    worst = device.get(f"{address}/items").json()[0]
    assert (worst["task"], doubted["task"]) == ("pull", "check")

    def put(item, part, **told):
        return device.put(f"{address}/items/{item['id']}/{part}", json=told).json()

    assert put(worst, "done", done=True)["task"] is None
    assert "what you found" in put(doubted, "done", done=True)["detail"]
    assert put(doubted, "finding", grade="half-fresh")["action"] == "discount"
    assert device.get(f"{address}/exports/pdf").content.startswith(b"%PDF")
    assert put(doubted, "date", date="2020-01-01", date_kind="use-by")["action"] == "discard"

    summary = device.post(f"{address}/finish").json()
    assert (summary["photos"], bool(summary["finished"])) == (2, True)
    assert "takes no more photos" in add("Oranges").json()["detail"]
    record = device.get(f"{address}/exports/csv")
    assert record.content == export(STORE_LOG, number, "csv")
    assert record.headers["Content-Disposition"].endswith('record.csv"')


def test_past_rounds_need_a_staff_key(device, staff):
    then = datetime.now().astimezone() - timedelta(days=3)
    number = STORE_LOG.finish(STORE_LOG.start(then, shared=True).id, then).id
    for address in ("rounds", *(f"rounds/{number}{part}" for part in ("", "/items", "/exports/csv"))):
        assert [client.get(address).status_code for client in (device, staff)] == [403, 200]
    assert staff.get(f"rounds/{number + 1}").status_code == 404
