from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fresh.costs.scenario import Scenario
from fresh.errors import FreshError
from fresh.products.scale import prices_of
from fresh.store.markdowns import read_markdowns, write_markdowns
from fresh.store.products import (
    Product,
    count_products,
    delete_product,
    find_product,
    get_product,
    save_product,
    search_products,
)
from fresh.store.scale import AddedProduct, added_products, save_added_product, take_off_scale
from fresh.store.settings import Settings, load_settings, save_settings


def test_with_no_store_there_are_defaults_and_no_file(home):
    assert (load_settings(), find_product("4011"), search_products(), count_products()) == (
        Settings(),
        None,
        [],
        0,
    )
    assert not home.exists()


def test_settings_saved_apart_are_both_kept():
    save_settings(date_order="MDY", markdowns=[(0, 60), (2, 20)])
    save_settings(time_zone="Pacific/Kiritimati", currency=" € ")
    assert load_settings() == Settings("MDY", "Pacific/Kiritimati", "€", ((2, 20), (0, 60)))
    assert load_settings().now().utcoffset() == timedelta(hours=14)


@pytest.mark.parametrize(
    "bad",
    [
        {"time_zone": "Mars"},
        {"country": "ZZ"},
        {"spot_check_share": 2},
        {"date_order": "D"},
        {"currency": ""},
    ],
)
def test_a_bad_setting_changes_nothing(bad):
    with pytest.raises(FreshError):
        save_settings(keep_photos=True, **bad)
    assert load_settings() == Settings()


@pytest.mark.parametrize(
    "listed", ["036000291452", "0036000291452", "00036000291452", "36000291452", "03600029145"]
)
def test_every_form_of_a_barcode_is_one_product(listed):
    saved = save_product(Product("Mince", listed))
    assert {find_product(code) for code in ("036000291452", "0036000291452", "00036000291452")} == {saved}
    assert find_product("036000291469") is None


@pytest.mark.parametrize("listed", ["2312345600009", "2312345600000", "23123456", "2312345605004"])
def test_a_weight_barcode_is_one_product_whatever_the_weight(listed):
    steak = save_product(Product("Steak", listed))
    save_product(Product("Chop", "23123457"))
    assert find_product("2312345612347") is None
    save_settings(country="SE")
    assert find_product("2312345612347") == steak
    assert find_product("2312345812341") is None


def test_search_ignores_case_accents_and_word_order_and_has_no_wildcards():
    for name, code in [("Hähnchen Brust", "14011"), ("Hähnchen Brust", "2"), ("Banana 100%", "4011")]:
        save_product(Product(name, code))
    assert [each.code for each in search_products("BRUST hahn")] == ["14011", "2"]
    assert [each.code for each in search_products("14011")] == ["14011"]
    assert [each.code for each in search_products("0004011")] == ["4011"]
    assert (count_products("%"), count_products("_"), count_products("'")) == (1, 0, 0)


def test_two_people_editing_one_product_lose_nothing():
    was = save_product(Product("Mince", "1", price=4))
    edits = [{"price": 5}, {"name": "Beef mince"}, {"food": "beef"}, {"markdowns": ()}]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda edit: save_product(replace(was, **edit), was), edits))
    assert get_product(was.id) == Product("Beef mince", "1", "beef", 5, markdowns=(), id=was.id)
    with pytest.raises(FreshError, match="Someone else has changed the price"):
        save_product(replace(was, price=6), was)
    delete_product(was.id)
    save_product(Product("Other"))
    with pytest.raises(FreshError, match="deleted"):
        save_product(replace(was, price=6), was)


def test_a_code_belongs_to_one_product():
    assert save_product(Product("Mince", "12")) == save_product(Product("Mince", "12"))
    with pytest.raises(FreshError, match="already the code of Mince"):
        save_product(Product("Steak", "0012"))


def test_the_scale_and_the_list_share_a_row():
    was = save_product(Product("Brokkoli lose", "4060", price=2))
    for added in (AddedProduct("Broccoli", "4060", b"a"), AddedProduct("Yuzu", "", b"b")):
        save_added_product(added)
        take_off_scale(added.name)
        save_added_product(added)
    save_product(replace(was, name="Brokkoli"), was)
    assert [(each.name, each.price) for each in search_products()] == [("Brokkoli", 2), ("Yuzu", None)]
    assert [each.name for each in added_products()] == ["Broccoli", "Yuzu"]


def test_the_scales_classes_find_their_prices():
    save_added_product(AddedProduct("Yuzu", "", b"b"))
    (yuzu,) = search_products()
    save_product(replace(yuzu, name="Japanese citrus", price=9), yuzu)
    for product in (
        Product("Bananen", "4011", price=1),
        Product("granny smith", "7", price=2),
        Product("Lime tart", price=3),
    ):
        save_product(product)
    assert prices_of(["Banana", "Granny-Smith", "Yuzu", "Lime"]) == {
        "Banana": 1,
        "Granny-Smith": 2,
        "Yuzu": 9,
    }


def test_a_products_price_keeps_the_scenarios_share_off():
    scenario = Product("Mince", price=3).priced(Scenario(discount_price=6))
    assert (scenario.full_price, scenario.discount_price) == (3, 1.8)


@given(st.sets(st.integers(0, 365), max_size=5), st.lists(st.integers(1, 99), min_size=5))
def test_markdown_steps_are_read_as_they_are_written(days, percents):
    steps = tuple(zip(sorted(days, reverse=True), sorted(percents), strict=False))
    assert read_markdowns(write_markdowns(steps)) == steps


@pytest.mark.parametrize("text", ["30% 1 day before; 50% at 0", "0:50% 1:30%", "1 Tag -30 %, 0 Tage -50 %"])
def test_markdown_steps_as_typed(text):
    assert read_markdowns(text) == ((1, 30), (0, 50))


@pytest.mark.parametrize(
    "text",
    ["30%", "30, 50", "1 day 12,5%", "1 week 30%", "-1 day 30%", "1 day 50%, 0 days 30%", "0 days 100%"],
)
def test_unclear_markdown_steps_are_refused(text):
    with pytest.raises(FreshError, match="markdown step"):
        read_markdowns(text)
