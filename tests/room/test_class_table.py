"""A class as rows of JSON, and as CSV for a spreadsheet."""

import codecs
import csv
import io

import pytest

from workbook.learner.tally import Figures
from workbook.room.classwork.table import Learner, csv_bytes, json_rows

FINISHED = Figures(True, 12, 3, 61.5, 200.0, 4, 5, 6)


def learner(name, **figures):
    return Learner(name, figures, runs_of=lambda kata: [])


def cells(learners):
    return list(csv.reader(io.StringIO(csv_bytes(learners).decode("utf-8-sig"), newline="")))


def test_a_row_is_a_learner_and_a_kata():
    assert json_rows([learner("Zoë", k01_run=FINISHED)]) == [
        {
            "learner": "Zoë",
            "kata": "k01_run",
            "done": True,
            "runs": 12,
            "test_first_cycles": 3,
            "median_cycle_seconds": 61.5,
            "longest_without_green_seconds": 200.0,
            "own_tests": 4,
            "bugs_caught": 5,
            "bugs": 6,
        }
    ]


def test_katas_come_in_their_order():
    rows = json_rows([learner("Zoë", k100_c=FINISHED, k02_a=FINISHED, k11_b=FINISHED)])
    assert [row["kata"] for row in rows] == ["k02_a", "k11_b", "k100_c"]


def test_a_learner_with_no_work_has_a_row_with_no_kata():
    [row] = json_rows([learner("Zoë")])
    assert row.pop("learner") == "Zoë"
    assert set(row.values()) == {None}


def test_the_csv_tells_excel_that_it_is_utf_8():
    assert csv_bytes([]).startswith(codecs.BOM_UTF8 + b"learner,kata,done,")


def test_the_csv_leaves_empty_what_is_not_known():
    _, row = cells([learner('Zoë, "Z"', k01_run=Figures(done=False, runs=0))])
    assert row == ['Zoë, "Z"', "k01_run", "FALSE", "0", "", "", "", "", "", ""]


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("=1+1", "'=1+1"),
        ("+1", "'+1"),
        ("-1", "'-1"),
        ("@SUM(A1)", "'@SUM(A1)"),
        ("\t\r\n=1", "'   =1"),
        ("\N{FULLWIDTH EQUALS SIGN}1", "'\N{FULLWIDTH EQUALS SIGN}1"),
        ("Sam;=1+1", "Sam;'=1+1"),
        ("Anne-Marie", "Anne-Marie"),
        ("\x1b[2J\ud800", " [2J?"),
    ],
)
def test_a_name_stays_text_in_the_csv(name, cell):
    _, row = cells([learner(name)])
    assert row[0] == cell
