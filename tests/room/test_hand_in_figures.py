"""A hand-in's figures are what its history reports, as far as that is of the files handed in."""

import pytest

from tests import releases
from tests.hand_ins import HISTORY, KATA, LOOP, MINE, ONE_TEST, Table, work, write, zip_of

TWO_TESTS = ONE_TEST + "def test_two(): assert 2\n"
A_REAL_TEST = """
def test_it():
    game = SpyGame(updates=2)
    GameLoop(game).run()
    assert game.updates == 2
"""


def table_of(tmp_path, files):
    return Table(write(tmp_path, {"ada.zip": zip_of(files)}))


def test_the_figures_of_a_real_export_are_those_of_its_review(book, tmp_path):
    book.run_kata("check", 1)
    book.write_tests(1, A_REAL_TEST)
    book.run_kata("check", 1)
    book.solve(1)
    book.run_kata("check", 1)
    grade = book.json("grade", 1)
    review = book.json("review", 1)
    book.run_kata("export", tmp_path / "ada.zip", "--name", "Ada")

    [row] = Table(tmp_path / "ada.zip").rows

    assert row == {
        "learner": "Ada",
        "kata": KATA.name,
        "done": True,
        "runs": 3,
        "test_first_cycles": 1,
        "median_cycle_seconds": review["steps"][0]["seconds"],
        "longest_without_green_seconds": review["longest_without_green_seconds"],
        "own_tests": 1,
        "bugs_caught": len(grade["caught"]),
        "bugs": len(grade["caught"]) + len(grade["hiding"]),
    }
    assert Table(book.root).rows == [row | {"learner": book.root.name}]


def test_code_that_changed_after_the_last_run_is_not_known_to_be_done(tmp_path):
    [row] = table_of(tmp_path, work() | {LOOP: "TRY = 9"}).rows
    assert row["done"] is None
    assert row["runs"] == 2
    assert row["bugs_caught"] == 1


def test_tests_that_changed_after_the_last_run_are_counted_and_have_no_grade(tmp_path):
    [row] = table_of(tmp_path, work() | {MINE: TWO_TESTS}).rows
    assert row["done"] is None
    assert row["own_tests"] == 2
    assert row["bugs_caught"] is None


def test_code_that_was_reset_after_the_last_run_is_not_known_to_be_done(tmp_path):
    files = work()
    del files[LOOP]
    assert table_of(tmp_path, files).column("done") == [None]


def test_other_line_ends_are_no_change(tmp_path):
    files = work() | {MINE: ONE_TEST.replace("\n", "\r\n")}
    assert table_of(tmp_path, files).column("done") == [True]


def test_a_kata_that_this_course_lacks_has_its_row(tmp_path):
    files = {
        name.replace(KATA.name, "k99_theirs"): text.replace(KATA.name, "k99_theirs")
        for name, text in work().items()
    }
    [row] = table_of(tmp_path, files).rows
    assert row["kata"] == "k99_theirs"
    assert row["done"] is True


def test_a_hand_in_with_no_work_has_a_row(tmp_path):
    table = table_of(tmp_path, {"work.json": '{"format": 1}'})
    assert table.names == ["ada"]
    assert table.column("kata") == [None]


@pytest.mark.parametrize(
    "line",
    [
        pytest.param("{", id="cut off"),
        pytest.param("[" * 100_000, id="deep"),
        pytest.param("x" * 3_000_000, id="huge"),
        pytest.param(work(runs=1)[HISTORY].replace("1000", "NaN"), id="NaN"),
        pytest.param(work(runs=1)[HISTORY].replace("1000", "9" * 5000), id="a huge number"),
        pytest.param(work(runs=1)[HISTORY].replace(KATA.name, "=1+1"), id="no kata"),
        pytest.param(work(runs=1)[HISTORY].replace("assert 1", r"\ud800"), id="half a character"),
    ],
)
def test_a_damaged_line_is_mentioned_and_loses_no_other(tmp_path, line):
    table = table_of(tmp_path, work() | {HISTORY: f"{line}\n{work()[HISTORY]}"})
    assert table.column("runs") == [2]
    assert "ada.zip has 1 line" in table.said


def test_work_counts_even_if_its_work_json_is_damaged(tmp_path):
    table = table_of(tmp_path, work() | {"work.json": "{"})
    assert table.column("done") == [True]
    assert "work.json is damaged" in table.said


def test_the_runs_can_be_read_again_for_the_html(tmp_path):
    [learner] = table_of(tmp_path, work()).learners
    assert [run.verdict for run in learner.runs_of(KATA.name)] == ["red", "green"]


def test_a_workbook_of_the_first_release_has_a_row_for_each_kata_that_was_begun(tmp_path):
    table = Table(releases.unpacked(releases.FIRST_WORKBOOK, tmp_path).root)
    assert [kata[:3] for kata in table.column("kata")] == ["k01", "k02", "k03", "k04", "k05"]
    assert table.column("own_tests") == [0, 0, 0, 1, 0]
    assert set(table.column("done")) == {None}
    assert set(table.column("runs")) == {None}


@pytest.mark.parametrize("old", [releases.SECOND_WORKBOOK, releases.SECOND_PAGES_ZIP])
def test_work_of_the_second_release_gives_all_that_it_stored(tmp_path, old):
    if old.suffix != ".zip":
        old = releases.unpacked(old, tmp_path).root
    table = Table(old)
    fifth = table.rows[4]
    assert len(table.rows) == 21
    assert fifth["done"] is True
    assert fifth["runs"] >= 2
    assert fifth["bugs"] is None
    assert table.said == ""
