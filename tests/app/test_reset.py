"""`kata reset` puts back the starter, the supplied tests or the last green, after a backup."""

from dataclasses import replace

import pytest

from tests.baskets import FAILING_TEST, PASSING_TEST
from tests.processes import needs_git
from tests.runs import a_run
from workbook.learner.history import History

BACKUPS = ".kata/backups/k01_add_up_prices"
# Only the very same bytes would bring back this encoding and these line endings.
GREEN_CODE = "def total(prices):\r\n    return sum(prices)  # déjà\r\n".encode("cp1252")


@pytest.fixture
def broken_after_green(book):
    book.kata(1).learner_file.write_bytes(GREEN_CODE)
    book.run_kata("check")
    book.save(book.kata(1).learner_file, "lost")
    book.write_tests(1, FAILING_TEST)
    book.run_kata("check")


def test_nothing_changes_when_the_answer_is_no(book):
    book.save(book.kata(1).learner_file, "# my code")
    result = book.run_kata("reset", 1, typed="n\n")
    assert result.returncode == 1
    assert book.kata(1).learner_file.read_text() == "# my code"


def test_the_starter_comes_back_and_the_backup_is_named(book):
    starter = book.kata(1).learner_file.read_text()
    book.save(book.kata(1).learner_file, "# my code")
    output = book.run_kata("reset", typed="y\n").stdout
    assert book.kata(1).learner_file.read_text() == starter
    assert f"{BACKUPS}/basket.1.py" in output


def test_the_learners_own_tests_stay(book):
    book.solve(1)
    book.write_tests(1, PASSING_TEST)
    book.run_kata("reset", 1, "--yes")
    assert PASSING_TEST in book.kata(1).mine.read_text()


def test_a_backup_keeps_every_byte_and_is_never_overwritten(book):
    book.kata(1).learner_file.write_bytes(b"first")
    book.run_kata("reset", 1, "--yes")
    book.kata(1).learner_file.write_bytes(b"second \xe9\r\n")
    book.run_kata("reset", 1, "--yes")

    backups = sorted((book.root / BACKUPS).iterdir())
    assert [backup.read_bytes() for backup in backups] == [b"first", b"second \xe9\r\n"]


@needs_git
def test_a_test_that_has_no_record_comes_back_from_git_and_the_code_stays(book):
    kata = book.kata(1)
    shipped = kata.new_tests.read_text()
    (book.root / "solutions/shipped.json").unlink()
    book.commit()
    book.solve(1)
    kata.new_tests.unlink()

    book.run_kata("reset", 1, "--tests", "--yes")

    assert kata.new_tests.read_text() == shipped
    assert kata.learner_file.read_text() == kata.solution.text


@needs_git
def test_a_changed_test_comes_back_after_the_change_has_been_committed(book):
    kata = book.kata(1)
    shipped = kata.new_tests.read_text()
    book.edit(kata.new_tests, "== 50", "== 30")
    book.commit()

    book.run_kata("reset", 1, "--tests", "--yes")

    assert kata.new_tests.read_text() == shipped


def test_the_changed_tests_of_an_earlier_kata_come_back_too(book):
    book.edit(book.kata(1).new_tests, "== 50", "== 30")
    output = book.run_kata("reset", 2, "--tests", "--yes").stdout
    assert "test_add_up_prices.py" in output
    assert "== 50" in book.kata(1).new_tests.read_text()


def test_it_says_so_when_it_has_no_clean_copy(book):
    (book.root / "solutions/shipped.json").unlink()
    book.kata(1).new_tests.unlink()
    result = book.run_kata("reset", "--yes", GIT_DIR="nowhere")
    assert result.returncode == 1
    assert "no clean copy" in result.stdout


def test_green_is_refused_when_there_has_been_none(book):
    result = book.run_kata("reset", 1, "--green", "--yes")
    assert result.returncode == 2
    assert "no green run" in result.stdout


@pytest.mark.usefixtures("broken_after_green")
def test_green_changes_nothing_when_the_answer_is_no(book):
    result = book.run_kata("reset", 1, "--green", typed="n\n")
    assert result.returncode == 1
    assert book.kata(1).learner_file.read_text() == "lost"


@pytest.mark.usefixtures("broken_after_green")
def test_green_brings_back_the_code_and_the_tests_after_a_backup_of_both(book):
    output = book.run_kata("reset", 1, "--green", "--yes").stdout
    assert output.count("kept in") == 2
    assert (book.root / BACKUPS / "basket.1.py").read_text() == "lost"
    assert book.kata(1).learner_file.read_bytes() == GREEN_CODE
    assert book.run_kata("check").returncode == 0


def test_green_writes_no_file_outside_the_kata_whatever_the_history_says(book):
    run = replace(a_run(0, "G"), files={"../../escaped.py": ""})
    History(book.root).add(run)
    book.run_kata("reset", 1, "--green", "--yes")
    assert not (book.root / "escaped.py").exists()


def test_the_question_says_that_a_reset_goes_back_to_the_start(book):
    book.solve(1)
    assert "back as it was at the start?" in book.run_kata("reset", 1).stdout
