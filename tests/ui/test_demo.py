"""Home, and entering and leaving the demo."""

import pytest
from streamlit.testing.v1 import AppTest

from fresh.errors import FreshError
from fresh.store.products import Product, save_product
from fresh.ui.teach.draft import Draft
from fresh.ui.tour import demo


def tab():
    import streamlit as st

    from fresh.business.example import EXAMPLE
    from fresh.demo.store import DemoStore
    from fresh.store.products import Product, count_products, save_product
    from fresh.ui.tour.demo import enter_demo, follow_demo, leave_demo

    follow_demo()
    st.button("Enter", "enter", on_click=lambda: enter_demo(DemoStore(EXAMPLE)))
    st.button("Leave", "leave", on_click=leave_demo)
    st.button("Add", "add", on_click=save_product, args=(Product("Added"),))
    st.text(f"{count_products('Real')} real, {count_products('Added')} added")


@pytest.fixture
def app(visitor):
    save_product(Product("Real mince"))
    yield AppTest.from_function(tab, default_timeout=120).run()
    demo._drawn.clear()  # Every AppTest has the same session id.


def test_work_waits_until_the_demo_is_left_however_often_it_starts(visitor, app):
    draft = visitor.visit.of(Draft)
    for _ in range(2):
        assert app.button("enter").click().run().text[0].value == "0 real, 0 added"
        assert visitor.visit.of(Draft) is not draft
        assert app.button("add").click().run().text[0].value == "0 real, 1 added"
    assert app.button("leave").click().run().text[0].value == "1 real, 0 added"
    assert visitor.visit.of(Draft) is draft


def test_a_click_in_a_demo_that_another_tab_has_left_does_not_reach_the_real_store(app):
    app.button("enter").click().run()
    demo.leave_demo()
    assert app.button("add").click().run().text[0].value == "1 real, 0 added"


def test_home_without_its_model_keeps_its_words_and_says_that_the_picture_is_not_live(visitor, monkeypatch):
    def unreachable(*_):
        raise FreshError("No network")

    monkeypatch.setattr("fresh.ui.tour.showcase.checked", unreachable)
    home = visitor.opens("home")
    assert [each.value for each in home.header] == ["Store managers", "Analysts", "Presenters"]
    assert [each.label for each in home.button] == ["Check a photo"]
    assert any("not live" in each.value and "No network" in each.value for each in home.caption)
