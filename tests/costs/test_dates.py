"""What a pack's date does to its action."""

from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fresh.costs.dates import DEFAULT_MARKDOWNS, PackDate, strictness, with_date
from fresh.costs.live import Decision
from fresh.costs.scenario import Scenario

TODAY, PRICES = date(2026, 3, 1), Scenario(full_price=10, discount_price=6)
SELL, NO_GRADE = Decision("sell", 10, ""), Decision(None, None, "")
LOOKS = [SELL, Decision("discount", 6, ""), Decision("inspect", None, ""), Decision("discard", None, "")]
KINDS = st.sampled_from(["use-by", "best-before", None])


def dated(days_left, kind, look=SELL, markdowns=DEFAULT_MARKDOWNS, closed=False):
    readings = tuple(TODAY + timedelta(days) for days in days_left)
    return with_date(look, [PackDate(readings, kind)], TODAY, markdowns, PRICES, closed)


@pytest.mark.parametrize(
    ("days_left", "kind", "action", "price", "asks"),
    [
        ([2], "use-by", "sell", 10, False),
        ([1], "use-by", "discount", 7, False),
        ([0], "use-by", "discount", 5, False),
        ([-1], "use-by", "discard", None, False),
        ([-1], "best-before", "discount", 5, False),
        ([-1], None, "inspect", None, True),
        ([-24, 62], "use-by", "inspect", None, True),
        ([-90, -24], "use-by", "discard", None, False),
        ([24, 62], "use-by", "sell", 10, False),
        ([], "use-by", "inspect", None, True),
    ],
)
def test_the_date_of_a_pack_that_looks_fresh(days_left, kind, action, price, asks):
    result = dated(days_left, kind)
    assert (result.decision.action, result.decision.price, result.asks) == (action, price, asks)
    assert result.decided == (action != "sell")
    assert (result.day is None) == (len(days_left) != 1)


def test_past_best_before_is_not_at_full_price_even_with_no_markdown_steps():
    assert dated([-1], "best-before", markdowns=()).decision.price == 6


def test_the_verdict_says_which_decided():
    assert dated([-1], "use-by").note == "The use-by date, 28 Feb 2026, has passed. The date decided."
    assert dated([9], "use-by", LOOKS[-1]).note.endswith("is in 9 days. The look decided.")


def test_only_a_closed_pack_is_sold_on_its_date_alone():
    assert dated([9], "use-by", NO_GRADE).decision.action is None
    assert dated([-1], "use-by", NO_GRADE).decision.action == "discard"
    closed = dated([9], "use-by", NO_GRADE, closed=True)
    assert closed.decision.action == "sell" and "date alone" in closed.note


@given(
    st.lists(
        st.tuples(st.lists(st.integers(-5, 5), max_size=3), KINDS, st.booleans()), min_size=1, max_size=3
    ),
    st.sampled_from(LOOKS),
)
def test_a_date_only_makes_an_action_stricter_and_what_may_be_past_use_by_is_never_on_sale(dates, look):
    read = [
        PackDate(tuple(TODAY + timedelta(each) for each in days), kind, unplaced=unplaced)
        for days, kind, unplaced in dates
    ]
    decision = with_date(look, read, TODAY, DEFAULT_MARKDOWNS, PRICES).decision
    assert strictness(decision) >= strictness(look)
    if any(min(days, default=-1) < 0 and kind != "best-before" for days, kind, _ in dates):
        assert decision.action in ("inspect", "discard")
