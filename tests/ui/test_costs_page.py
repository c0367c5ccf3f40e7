"""The Costs page, where no browser is needed."""

import re

import numpy as np
import pytest

from fresh.evaluation.model_predictions import shipped_predictions
from tests.evaluation.by_hand import STUDY_TABLE
from tests.evaluation.cheapest import EDITED_TABLE, cheapest
from tests.ui.test_pricing_pages import figures, opened

pytestmark = pytest.mark.usefixtures("visitor")
JARGON = re.compile(r"per 451|\b(paper|grouped|shifted)\b|Region model|Study's text|--[a-z]|fresh cost")


def words(app):
    parts = [*app.subheader, *app.markdown, *app.caption, *app.warning, *app.error, *app.toast]
    texts = [*(part.value for part in parts), *(table.value.to_csv() for table in app.table)]
    texts += [option for choice in app.button_group for option in choice.options]
    # "paper" is also Plotly's name for a chart's frame.
    texts += [chart.proto.spec.replace('"paper"', "") for chart in app.get("plotly_chart")]
    return " ".join(texts).replace("\\", "")


def enter(app, label, text):
    next(box for box in app.text_input if label in box.label).set_value(text).run()


def test_bad_entries_get_a_message_and_the_last_valid_numbers_stay():
    app = opened("costs")
    enter(app, "Spoiled bought at a discount", "150")
    enter(app, "Discount price", "")
    assert "must be between 0% and 100%, not 150%. Still using 5%" in words(app)
    assert "Discount price is empty" in words(app)
    assert figures(app)[0] == f"${cheapest(STUDY_TABLE):,.2f}"
    enter(app, "Spoiled bought at a discount", "5")
    enter(app, "Discount price", "5")
    assert not app.error


def test_a_mangled_url_is_reported_and_the_rest_of_it_applies():
    app = opened("costs", buy_fresh_full="0.8", buy_half_fresh_discount="0.7", full_price="1O", set="pape")
    assert "Full price must be a number, not '1O'" in words(app) and "The link asks for 'pape'" in words(app)
    assert figures(app)[0] == f"${cheapest(EDITED_TABLE):,.2f}"


def test_every_view_draws_in_plain_words_with_hand_checks_on():
    app = opened("costs", checks="On", set="paper")
    for tab, chart, shown in [
        ("Ranking", "", "The study's choice (published)"),
        ("Losses", "", "9.00 − 5.00 = 4.00"),
        ("Rules", "", "$5,075.00"),
        ("Break-even", "", "Cost a day"),
        ("What if", "", "Hand check cost"),
        ("What if", "One assumption", "is cheapest from"),
        ("What if", "Two assumptions", "The cheapest model at each point"),
    ]:
        if chart:
            next(each for each in app.button_group if chart in each.options).set_value(chart)
        app.session_state["costs_tab"] = tab
        assert not app.run().exception and shown in words(app)
        assert not JARGON.search(words(app))


@pytest.mark.parametrize(
    ("page", "query"), [("costs", {"view": "year"}), ("results", {}), ("models", {"model": "meat"})]
)
def test_the_other_pages_speak_plainly(page, query):
    assert not JARGON.search(words(opened(page, **query)))


def test_the_scales_costliest_confusion_can_be_repriced():
    wrong = min((each.scores.counts * (1 - np.eye(50)) for each in shipped_predictions("shop")), key=np.sum)
    per_mistake = 451 / len(shipped_predictions("shop")[0])
    app = opened("costs", classes="scale")
    assert figures(app)[0] == f"${wrong.sum() * per_mistake:,.2f}"
    enter(app, "taken for", "0")
    assert figures(app)[0] == f"${(wrong.sum() - wrong.max()) * per_mistake:,.2f}"
