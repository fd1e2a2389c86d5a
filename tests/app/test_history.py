"""Which runs are kept, and how `kata review` shows them."""

import pytest

from tests.baskets import FIRST_PRICE_ONLY, SYNTAX_ERROR
from tests.in_process import IsolatedRunner
from tests.workbooks import check_with_kata, check_with_ptw
from workbook.app import checking
from workbook.app.app import App
from workbook.learner.history import BIGGEST_FILE_BYTES, History


def test_each_run_of_changed_code_is_kept_whoever_ran_it(book):
    kata = book.kata(1)
    book.run_kata("check")
    book.save(kata.learner_file, SYNTAX_ERROR)
    book.run_pytest(kata.folder)
    book.save(kata.learner_file, FIRST_PRICE_ONLY)

    assert "Kata 1 runs: R ? R" in book.run_pytest("--current").stdout
    assert book.kept_verdicts(1) == ["red", "amber", "red"]


def test_another_run_of_the_same_code_is_not_kept(book):
    book.run_kata("check")
    book.run_pytest("--current")
    assert book.kept_verdicts(1) == ["red"]


def test_a_report_has_its_own_run_even_if_that_repeats_the_last(book):
    app = App(book.catalogue, IsolatedRunner(book.root))
    snapshot = checking.take_snapshot(app, book.kata(1), test_first=False)
    first = checking.check(app, snapshot)
    second = checking.check(app, snapshot)

    assert second.recent == [first.run]
    assert second.run.repeats(first.run)
    assert second.run is not second.recent[-1]


def test_a_run_keeps_the_code_that_it_ran(book):
    book.solve(1)
    book.run_kata("check")
    last_run = book.json("review")["runs"][-1]
    assert last_run["files"]["basket.py"] == book.kata(1).solution.text


def test_a_run_of_part_of_a_kata_is_not_kept(book):
    book.solve(1)
    book.run_pytest(book.kata(1).folder, "-k", "empty_basket")
    assert book.kept_verdicts(1) == []


def test_a_run_of_the_solution_is_not_kept(book):
    book.solve(1)
    book.run_pytest(book.kata(1).solution_folder)
    assert book.kept_verdicts(1) == []


def test_a_run_of_several_katas_is_kept_for_each_that_was_begun(book):
    book.solve(1)
    book.solve(2, ">= 100", "> 100")
    book.run_pytest(book.kata(1).folder, book.kata(2).folder, book.kata(3).folder)
    assert book.kept_verdicts(1) == ["green"]
    assert book.kept_verdicts(2) == ["red"]
    assert book.kept_verdicts(3) == []


@pytest.mark.parametrize("option", ["--current", "--mine"])
def test_a_run_is_kept_though_the_next_save_comes_before_its_verdict(book, option):
    saves_during_the_run = f"""
def test_one_price():
    assert total([7]) == 7
    with open({str(book.kata(1).learner_file)!r}, "a") as code:
        code.write("# saved again")
"""
    book.solve(1)
    book.write_tests(1, saves_during_the_run)
    book.run_pytest(option)
    assert book.kept_verdicts(1) == ["green"]


def test_a_huge_file_is_left_out_of_its_run(book):
    book.save(book.kata(1).folder / "stock.py", "#" * BIGGEST_FILE_BYTES + "\n")
    book.run_kata("check")
    run = book.json("review")["runs"][0]
    assert list(run["files"]) == ["basket.py", "test_mine.py"]


@pytest.mark.parametrize("check", [check_with_kata, check_with_ptw])
def test_a_history_that_cannot_be_written_gets_a_sentence_and_stops_no_verdict(book, check):
    History(book.root).path.mkdir(parents=True)
    book.solve(1)
    result = check(book)
    assert result.returncode == 0
    assert "This run could not be kept" in result.stdout


@pytest.mark.parametrize("damage", [b'{"format": 1, "ka', b"\xff\x00\n", b'{"format": 2}\n'])
def test_a_damaged_history_gets_a_sentence_once_and_stops_no_verdict(book, damage):
    book.run_kata("check")
    History(book.root).path.write_bytes(damage)
    book.solve(1)
    result = book.run_kata("check")
    assert result.returncode == 0
    assert "history.jsonl cannot be read" in result.stdout
    assert "history.jsonl" not in book.run_kata("check").stdout


def test_the_review_says_when_there_are_no_runs(book):
    assert "no runs yet" in book.run_kata("review").stdout


def test_the_review_shows_what_changed_what_failed_and_the_totals(book):
    book.run_kata("check")
    book.save(book.kata(1).learner_file, FIRST_PRICE_ONLY)
    book.run_kata("check")
    book.solve(1)
    book.run_kata("check")

    output = book.run_kata("review", 1).stdout

    assert "+    return sum(prices[:1])" in output
    assert "two prices are added\nE   expected 50" in output
    assert "Cycles: 0 test first, 2 on our tests" in output
    assert "Longest time without green: " in output


def test_the_review_shows_markup_and_escape_codes_as_text(book):
    book.solve(1, "sum(prices)", "sum(prices)  # [red]\x1b[2J")
    book.run_kata("check")
    assert "+    return sum(prices)  # [red]\\x1b[2J" in book.run_kata("review").stdout
