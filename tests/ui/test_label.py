from datetime import date

import pytest
from streamlit.testing.v1 import AppTest

from fresh.costs.dates import NO_DATE, PackDate

FEBRUARY, MAY = date(2026, 2, 5), date(2026, 5, 2)


def asked(read, asks):
    def page(read, asks, told):
        from fresh.ui.label import ask_date

        ask_date(read, asks, "pack", told.append)

    told = []
    return AppTest.from_function(page, args=(read, asks, told), default_timeout=120).run(), told


def tap(app, words):
    next(button for button in app.button if button.label == words).click().run()


@pytest.mark.parametrize(
    ("read", "words", "answer"),
    [
        (PackDate((FEBRUARY, MAY), "use-by"), "2 May 2026", PackDate.told(MAY, "use-by")),
        (PackDate((MAY,), None), "Best before", PackDate.told(MAY, "best-before")),
        (PackDate((MAY,), "use-by", unplaced=True), "2 May 2026", PackDate.told(MAY, "use-by")),
        (PackDate((MAY,), "use-by", unplaced=True), "It has no date", NO_DATE),
    ],
)
def test_one_tap_settles_what_the_reader_left_open(read, words, answer):
    app, told = asked(read, True)
    tap(app, words)
    assert told == [answer]


def test_any_other_date_can_be_given_but_not_an_empty_one():
    app, told = asked(None, False)
    tap(app, "Use by")
    assert not told and app.error
    app.date_input[0].set_value(MAY)
    tap(app, "Use by")
    assert told == [PackDate.told(MAY, "use-by")]
