import io
from itertools import permutations

import numpy as np
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fresh.costs.scenario import Scenario
from fresh.errors import FreshError
from fresh.evaluation.outcome import Outcome, Policy
from fresh.evaluation.own_predictions import EXAMPLE, read_own_predictions
from fresh.grades import GRADES
from fresh.tables import reading
from tests.costs.strategies import random_probabilities, seeds
from tests.evaluation.builders import predictions

HEADER = "actual,fresh,half-fresh,spoiled\n"


def workbook(**pages):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for title, rows in pages.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


ROWS = [
    ["My model"],
    [],
    [None, "Actual", *GRADES],
    [None, "Fresh", 0.92, 0.07, 0.01],
    [None, "spoiled", 0.01, 0.19, 0.8],
]
SAVED = {
    "clean": EXAMPLE.encode(),
    "european": (
        "Résultats\r\n\r\nSpoiled;ACTUAL;Half Fresh;Fresh\r\n"
        "0,01;Fresh ;0,07;0,92\r\n;;;\r\n0,8;SPOILED;0,19;0,01\r\n"
    ).encode("cp1252"),
    "non-breaking spaces": (
        "actual;fresh;half\xa0fresh;spoiled\nfresh\xa0;92\xa0%;7\xa0%;1\xa0%\nspoiled;0,01;0,19;\xa00,8"
    ).encode("cp1252"),
    "mark and tabs": EXAMPLE.replace(",", "\t").encode("utf-8-sig"),
    "percent signs": f"{HEADER}fresh,92%,7 %,1%\nspoiled,1%,19%,80%".encode(),
    "percent": b"actual,p_fresh,p_half_fresh,p_spoiled\nfresh,92,7,1\nspoiled,1,19,80",
    "pasted together": f'{HEADER}fresh,"0,92",.07,1E-02\n{HEADER}spoiled,0.01,0.19,0.8,,'.encode(),
    "workbook": workbook(Notes=[["Made on Monday"]], Data=ROWS),
}


@pytest.mark.parametrize("form", SAVED)
def test_files_as_spreadsheets_save_them_read_the_same(form):
    read = read_own_predictions("mine.csv", SAVED[form])
    assert read.actual.tolist() == [0, 2]
    assert read.probabilities == pytest.approx(np.array([[0.92, 0.07, 0.01], [0.01, 0.19, 0.8]]))


@given(seeds, st.sampled_from(list(permutations(range(3)))), st.sampled_from(["lowest-cost", "most-likely"]))
def test_class_order_changes_nothing(seed, order, rule):
    probabilities, actual = random_probabilities(seed, 30), np.random.default_rng(seed).integers(3, size=30)
    lines = [[*(GRADES[index] for index in order), "actual"]]
    lines += [[*row[list(order)], GRADES[grade]] for row, grade in zip(probabilities, actual, strict=True)]
    read = read_own_predictions("mine.csv", "\n".join(",".join(map(str, line)) for line in lines).encode())
    shuffled, plain = (
        Outcome(each, Scenario(), Policy(rule)) for each in (read, predictions(actual, probabilities))
    )
    assert np.array_equal(shuffled.counts, plain.counts)
    assert shuffled.total == plain.total


def test_labels_groups_and_statuses():
    read = read_own_predictions(
        "x.csv", b"actual,predicted,group,status\nfresh,HALF-FRESH,a,ok\nspoiled,fresh,a,Refused"
    )
    assert (read.labels_only, read.likeliest.tolist()) == (True, [1, 0])
    assert (read.group_indices.tolist(), read.doubtful.tolist()) == ([0, 0], [False, True])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (f"{HEADER}fresh,1,0,0\n\nrotten,0,0,1", "Row 4: 'actual' is 'rotten'"),
        (f"{HEADER}fresh,0.5,,0.5", "Row 2: 'half-fresh' is empty"),
        (f"{HEADER}fresh,1.2,-0.2,0", "Row 2: 'fresh' is '1.2'"),
        (f"{HEADER}fresh,nan,0,1", "Row 2: 'fresh' is 'nan'"),
        (f"{HEADER}fresh,0.5,0.2,0.1", "Row 2: the probabilities sum to 0.8"),
        (f"{HEADER}fresh,0,9,0,1,0", "Row 2 has more cells"),
        ("actual,predicted\n0,1\n2,2", "Write fresh, half-fresh, spoiled"),
        ("actual,predicted\nfresh,fresh\nspoilt,spoiled", "Row 3: 'actual' is 'spoilt'"),
        ("actual,predicted\n" + "fresh,spoiled\n" * 60 + "?,fresh", "Row 62: 'actual' is '\\?'"),
        ("actual,predicted\n" + "fresh,spoiled\n" * 60 + "bad,bad\n" * 2, "Row 62: 'actual' is 'bad'"),
        ("actual,predicted\nA,B\nB,N/A", "Row 3: 'predicted' is 'N/A'"),
        ("actual,predicted\nA,a", "only one class"),
        ("actual,A,B\nA,0.5,0.1\nC,0.1,0.2", "no probability column for C"),
        ("actual,file,score\nA,a.jpg,1", "No header row"),
        ("actual,predicted,fresh,spoiled\nfresh,fresh,0.7,0.1", "no probability column for half-fresh"),
        ("actual,predicted,Predicted\nfresh,fresh,spoiled", "two columns for 'predicted'"),
        ("actual,predicted,group\nfresh,fresh,", "'group' is empty"),
        pytest.param(f"{HEADER}не fresh,1,0,0".encode("cp1251"), "Row 2: 'actual' is not UTF-8", id="cp1251"),
        (HEADER, "no predictions below"),
        ("", "No header row"),
        pytest.param(EXAMPLE.encode("utf-16"), "Save it as CSV UTF-8", id="utf-16"),
        pytest.param(SAVED["workbook"][:500], "not a readable XLSX", id="cut workbook"),
        pytest.param(workbook(One=ROWS, Two=ROWS), "Several sheets", id="two sheets"),
    ],
)
def test_a_bad_file_names_itself_the_place_and_the_cause(content, message):
    with pytest.raises(FreshError, match=f"^mine.csv: .*{message}"):
        read_own_predictions("mine.csv", content.encode() if isinstance(content, str) else content)


def test_too_many_rows_are_refused(monkeypatch):
    monkeypatch.setattr(reading, "MAX_ROWS", 1)
    with pytest.raises(FreshError, match="more than 1 rows"):
        read_own_predictions("mine.csv", EXAMPLE.encode())


def test_groups_named_in_a_code_page_stay_apart():
    text = "actual,predicted,group,file\nfresh,fresh,шея,я.jpg\nfresh,fresh,бок,b.jpg\nfresh,fresh,шея,c.jpg"
    read = read_own_predictions("mine.csv", text.encode("cp1251"))
    assert read.group_indices.tolist() == [0, 1, 0]
    assert read.files.tolist() == ["?.jpg", "b.jpg", "c.jpg"]


def test_a_workbook_of_too_many_rows_is_refused_before_it_is_parsed(monkeypatch):
    monkeypatch.setattr(reading, "MAX_ROWS", 2)
    spaced = workbook(Data=[*ROWS, *[[None, ""]] * 100])
    assert len(read_own_predictions("mine.xlsx", spaced).actual) == 2
    monkeypatch.setattr("python_calamine.load_workbook", lambda *_, **__: pytest.fail("It was parsed."))
    with pytest.raises(FreshError, match="more than 2 rows"):
        read_own_predictions("mine.xlsx", workbook(Data=ROWS + ROWS[-1:] * 100))


def test_the_kind_of_space_does_not_split_a_group():
    text = "actual,predicted,group\nfresh,fresh,loin one\nfresh,fresh,Loin\xa0one"
    assert read_own_predictions("mine.csv", text.encode("cp1252")).group_indices.tolist() == [0, 0]


@pytest.mark.parametrize(
    ("content", "classes", "actual", "likeliest"),
    [
        ("actual,Spoiled,Fresh\nfresh,0.1,0.9\nspoiled,0.4,0.6", ("fresh", "spoiled"), [0, 1], [0, 0]),
        ("actual,predicted\nfresh,fresh\nspoiled,fresh", GRADES, [0, 2], [0, 0]),
        ("actual,predicted\nfresh,rotten\nRotten,fresh", ("fresh", "Rotten"), [0, 1], [1, 0]),
        ("y_true,y_pred\n0,1\n1,1", ("0", "1"), [0, 1], [1, 1]),
        ("actual,predicted\nDay 10,day-2\nday 2,Day 1", ("Day 1", "day 2", "Day 10"), [2, 1], [1, 0]),
        # No photo is of class C, and the first two columns are no probabilities.
        ("id,weight,actual,p_A,p_B,p_C\n1,0.5,A,70,20,10\n2,0.7,b,10,30,60", ("A", "b", "C"), [0, 1], [0, 2]),
        ("actual,A,B,confidence\nA,0.7,0.3,0.7\nB,0.4,0.6,0.6", ("A", "B"), [0, 1], [0, 1]),
        ("actual,fresh,half-fresh,spoiled,stale\nfresh,0.1,0.2,0,0.7", (*GRADES, "stale"), [0], [3]),
    ],
)
def test_the_classes_are_those_that_the_file_names(content, classes, actual, likeliest):
    read = read_own_predictions("mine.csv", content.encode())
    assert (read.classes, read.actual.tolist(), read.likeliest.tolist()) == (classes, actual, likeliest)


def test_a_column_of_file_names_is_not_taken_for_classes():
    rows = "".join(f"{row}.jpg,fresh\n" for row in range(1500))
    with pytest.raises(FreshError, match="more than 1,000 classes"):
        read_own_predictions("mine.csv", f"actual,predicted\n{rows}".encode())
