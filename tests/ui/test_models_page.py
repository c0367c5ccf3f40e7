"""The Models page, and what each analyst's page opens on."""

import pytest

from fresh.cards import shipped_card, shipped_cards
from fresh.subjects import MEAT
from tests.ui.test_pricing_pages import opened

pytestmark = pytest.mark.usefixtures("visitor")


def test_the_first_view_lists_every_model_of_both_studies():
    app = opened("models")
    listed = [cell.replace("\\", "") for table in app.table for cell in table.value["Model"]]
    assert sorted(title.removesuffix(" *") for title in listed) == sorted(
        each.title for each in shipped_cards()
    )
    notes = " ".join(each.value for each in app.caption)
    assert "Meat Freshness Prediction" in notes and "Fruit Ninjas" in notes
    scores = app.selectbox[0].set_value(MEAT.default_model).run().table[-2].value
    accuracy = shipped_card(MEAT.default_model).figures["grouped"]["accuracy"]
    assert scores["Right\\: new pieces"][0].replace("\\", "") == f"{accuracy:.1%}"


def test_results_and_models_follow_no_other_page(visitor):
    visitor.opens("scale")
    assert [visitor.opens(page).selectbox[0].value for page in ("results", "models")] == ["meat", "auto"]


def test_every_view_of_the_data_draws(data):
    app = opened("models", view="data")
    drawn = {"Near-twins": ("image", 6), "Colours": ("plotly_chart", 3), "Altered for training": ("image", 6)}
    for photo_set, count in (("meat", "2,266"), ("produce", "3,676")):
        app.button_group[1].set_value(photo_set)
        for tab, (kind, least) in drawn.items():
            app.session_state["data_tab"] = tab
            assert not app.run().exception and app.subheader[0].value.startswith(f"{count} photos")
            assert len(app.get(kind)) >= least
