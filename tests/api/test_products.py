import pytest

from fresh.store.products import find_product


def test_a_product_is_added_found_changed_and_deleted(staff, device):
    given = {
        "name": "Pork chop",
        "code": "4006381333931",
        "food": "Pork",
        "price": 4.5,
        "markdowns": [[1, 20]],
    }
    added = staff.post("products", json=given)
    assert (added.status_code, added.json()["food"]) == (201, "pork")
    address = f"products/{added.json()['id']}"
    assert device.get("products?search=chop").json() == {"total": 1, "products": [added.json()]}

    assert staff.patch(address, json={"price": 3.99, "markdowns": None}).status_code == 200
    assert device.get(address).json() == added.json() | {"price": 3.99, "markdowns": None}
    assert find_product("04006381333931").price == 3.99
    assert [staff.delete(address).status_code for _ in range(2)] == [204, 204]
    assert staff.get(address).status_code == 404


@pytest.mark.parametrize(
    "changes",
    [
        {"price": "12,50"},
        {"price": -1},
        {"name": " "},
        {"code": "40A"},
        {"food": "wood"},
        {"model": "meat"},
        {"cost": 1},
    ],
)
def test_a_bad_change_changes_nothing(staff, changes):
    added = staff.post("products", json={"name": "Pork chop", "price": 4.5}).json()
    assert staff.patch(f"products/{added['id']}", json={"cost_price": 2} | changes).status_code == 422
    assert staff.get(f"products/{added['id']}").json() == added
