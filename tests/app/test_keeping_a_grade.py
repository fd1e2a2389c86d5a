"""The history has what a table of the class needs: whether a kata was done, and its grade."""

from tests.baskets import SYNTAX_ERROR, TWO_PRICES_TEST
from workbook.learner.history import History, parse_run


def stored_runs(book):
    return [parse_run(line) for line in History(book.root).path.read_bytes().splitlines()]


def test_a_green_that_the_route_holds_back_is_stored_as_done(book):
    book.solve(1)
    book.run_kata("--test-first", "check", 1)
    [run] = stored_runs(book)
    assert run.verdict == "amber"
    assert run.done is True


def test_a_run_on_the_route_has_the_score_that_grade_shows(book):
    book.write_tests(1, TWO_PRICES_TEST)
    book.run_kata("--test-first", "check", 1)
    [run] = stored_runs(book)
    caught, bugs = run.bugs
    assert f"Bugs caught: {caught} of {bugs}" in book.run_kata("grade", 1).stdout


def test_grade_stores_the_last_run_again_with_its_score_but_only_once(book):
    book.write_tests(1, TWO_PRICES_TEST)
    book.run_kata("check", 1)

    said = book.run_kata("grade", 1).stdout
    book.run_kata("grade", 1)

    checked, graded = stored_runs(book)
    caught, bugs = graded.bugs
    assert checked.bugs is None
    assert f"Bugs caught: {caught} of {bugs}" in said


def test_grading_changes_no_review(book):
    book.write_tests(1, TWO_PRICES_TEST)
    book.run_kata("check", 1)
    before = book.json("review", 1)
    book.run_kata("grade", 1)
    assert book.json("review", 1) == before


def test_a_grade_of_other_files_than_the_last_runs_is_not_stored(book):
    book.run_kata("check", 1)
    book.write_tests(1, TWO_PRICES_TEST)
    book.run_kata("grade", 1)
    assert [run.bugs for run in stored_runs(book)] == [None]


def test_tests_that_do_not_load_get_no_score(book):
    book.write_tests(1, SYNTAX_ERROR)
    book.run_kata("check", 1)
    book.run_kata("grade", 1)
    assert [run.bugs for run in stored_runs(book)] == [None]
