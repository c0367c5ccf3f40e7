"""From lines of text to a pack's dates. No picture is read here."""

from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.drawn_labels import WORDINGS
from fresh.labels.ocr import Line
from fresh.labels.printed import printed_dates

TODAY = date(2026, 3, 1)


def read(text, order=None, today=TODAY):
    """Each line of the text stands under the last."""
    rows = [(row, each) for row, each in enumerate(text.split("\n")) if each]
    lines = [Line(complex(6 * len(each), 26 * row), 12 * len(each) + 0j, 20, each, 1) for row, each in rows]
    return [(" ".join(map(str, each.readings)), each.kind) for each in printed_dates(lines, today, order)]


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("USE BY 05 FEB 2026", "use-by"),
        ("Use by 5th February 26", "use-by"),
        ("USE BY O5 FEB", "use-by"),
        ("Use or freeze by Feb 5, 2026", "use-by"),
        ("EXP:05FEB26 09:07", "use-by"),
        ("EXP 20260205", "use-by"),
        ("USEBEFORE 2026-02-05", "use-by"),
        ("Expiration date: 2026/02/05", "use-by"),
        ("zu verbrauchen bis 05.02.26", "use-by"),
        ("Bei +2°C zu verbrauchen bis:\n5. Februar 2026", "use-by"),
        ("À consommer jusqu'au 05/02/2026", "use-by"),
        ("BEST BEFORE\n2026 02 05", "best-before"),
        ("Best if used by FEB/05/26", "best-before"),
        ("BESTBEFORE 05FEB2026", "best-before"),
        ("mindestens haltbar bis 05.02.", "best-before"),
        ("MHD 05.02.2026 L2291", "best-before"),
        ("Ten minste houdbaar tot 05-02-26", "best-before"),
        ("Best before: see lid" + "\n" * 20 + "05 FEB 2026", "best-before"),
        ("SELL BY 05 FEB 2026", None),
        ("BEFORE 2026 02 05", None),
        ("2026.02.05 14:30", None),
        ("20260205", None),
        ("dd/mm/yy\n05/02/26", None),
    ],
)
def test_a_date_is_read_with_its_kind(text, kind):
    assert read(text) == [("2026-02-05", kind)]


@pytest.mark.parametrize(
    "text",
    [
        "Packed on 30 Jan 2026 Use by 05 Feb 2026",
        "Use by 05 Feb 2026 Packed 30 Jan 2026",
        "Use by 05 Feb 2026\nPacked on 30 Jan 2026",
        "PACKED ON      USE BY\n30 JAN 26      05 FEB 26",
        "abgepackt am: 30.01.2026\nzu verbrauchen bis:\n05.02.2026",
        "30 JAN 2026\nUSE BY 05 FEB 2026",
        "Packing date\n\n30 Jan 2026\n\n\n\nUse by 05 Feb 2026",
    ],
)
def test_a_packing_date_beside_the_use_by_date_is_left_out(text):
    assert read(text) == [("2026-02-05", "use-by")]


@pytest.mark.parametrize(
    ("order", "days"),
    [(None, "2026-02-05 2026-05-02"), ("DMY", "2026-02-05"), ("MDY", "2026-05-02")],
)
def test_only_the_stores_order_settles_a_date_that_reads_two_ways(order, days):
    assert read("Use by 05/02/26", order) == [(days, "use-by")]


def test_the_stores_order_does_not_bend_a_date_that_cannot_be_in_it():
    assert read("Use by 25/02/2026", "MDY") == [("2026-02-25", "use-by")]


def test_a_month_alone_is_its_last_day_and_a_missing_year_is_the_nearest():
    assert read("Best before end Feb 2028") == [("2028-02-29", "best-before")]
    assert read("Use by 30 Dec", today=date(2027, 1, 2)) == [("2026-12-30", "use-by")]
    assert read("Use by 02 Jan", today=date(2026, 12, 30)) == [("2027-01-02", "use-by")]


@pytest.mark.parametrize(
    "text",
    [
        "12.05 EUR/kg",
        "£3.05",
        "0.512 kg",
        "Tel 0800 12 05 26",
        "LOT 20260205",
        "Packed on 30 Jan 2026",
        "12:05:26",
    ],
)
def test_prices_weights_lots_and_packing_dates_are_no_date(text):
    assert read(text) == []


@pytest.mark.parametrize("text", ["USE BY", "USE BY 31 FEB 2026", "Packed on 30 Jan 2026\nUse by ##"])
def test_a_heading_without_a_legible_date_says_so(text):
    assert read(text) == [("", "use-by")]


@given(st.dates(date(2024, 1, 1), date(2035, 1, 1)), st.integers(-60, 60), st.sampled_from(WORDINGS))
def test_the_true_day_is_among_the_readings_of_every_wording(today, days, wording):
    day = today + timedelta(days)
    ((readings, kind),) = read(wording.format(day, day - timedelta(6)), today=today)
    assert str(day) in readings and kind == "use-by"


@given(st.lists(st.sampled_from([*"0123456789./- :\n²٣ß", "20", "FEB", "USE BY", "MHD", "PKD"])).map("".join))
def test_any_text_is_read_without_an_error(text):
    assert all(kind in (None, "use-by", "best-before") for _, kind in read(text))
