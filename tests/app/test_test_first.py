"""On the test-first route, the learner writes each test and ours stay hidden."""

import pytest

from tests.baskets import (
    FAILING_TEST,
    FIRST_PRICE_ONLY,
    ONE_PRICE_TEST,
    PASSING_TEST,
    TWO_PRICES_TEST,
)
from tests.workbooks import check_with_kata, check_with_mine, check_with_ptw

HANGS_ON_AN_EMPTY_BASKET = """\
def total(prices):
    while not prices:
        pass
    return sum(prices)
"""

everywhere = pytest.mark.parametrize("check", [check_with_kata, check_with_ptw, check_with_mine])


@pytest.fixture(autouse=True)
def on_the_route(book):
    book.run_kata("start", 1, "--test-first")


def finish_the_first_cycle(book):
    """The learner's one test passes, and one of our three still fails."""
    book.write_tests(1, ONE_PRICE_TEST)
    book.save(book.kata(1).learner_file, FIRST_PRICE_ONLY)


@everywhere
def test_the_first_step_is_to_write_a_test(book, check):
    output = check(book).stdout
    assert "[WRITE A TEST]" in output
    assert "NO RED YET" in output


def test_none_of_our_tests_is_named_before_the_learner_has_one(book):
    assert "one_item" not in check_with_kata(book).stdout


def test_a_test_that_passes_on_the_starter_is_no_red_yet(book):
    book.write_tests(1, PASSING_TEST)
    output = check_with_kata(book).stdout
    assert "[SEE IT RED]" in output
    assert "NO RED YET" in output


def test_a_wrong_test_is_said_to_fail_on_the_solution(book):
    book.write_tests(1, FAILING_TEST)
    assert "fails on the solution too" in check_with_kata(book).stdout


@everywhere
def test_a_test_that_the_solution_passes_is_red_for_the_right_reason(book, check):
    book.write_tests(1, ONE_PRICE_TEST)
    assert "Red for the right reason" in check(book).stdout


@everywhere
def test_when_the_learners_tests_pass_it_says_to_refactor_or_write_the_next(book, check):
    finish_the_first_cycle(book)
    output = check(book).stdout
    assert "write a test > see it red > make it green > [REFACTOR]" in output
    assert "1 of our 3 tests still fails" in output
    assert "Refactor if you need to. Then write the next test" in output
    assert "kata check 1 --show" in output
    assert "two_prices" not in output
    assert "expected 50" not in output
    assert "GREEN" not in output


@everywhere
def test_the_next_test_begins_the_cycle_again(book, check):
    finish_the_first_cycle(book)
    book.write_tests(1, ONE_PRICE_TEST + TWO_PRICES_TEST)
    assert "[MAKE IT GREEN]" in check(book).stdout


@everywhere
def test_it_is_green_when_our_tests_pass_too(book, check):
    book.write_tests(1, ONE_PRICE_TEST + TWO_PRICES_TEST)
    book.solve(1)
    output = check(book).stdout
    assert "[REFACTOR]" in output
    assert "GREEN." in output


def test_green_says_how_many_bugs_the_tests_catch(book):
    book.write_tests(1, TWO_PRICES_TEST)
    book.solve(1)
    assert "Your tests catch 1 of 2 bugs" in check_with_kata(book).stdout


def test_a_hidden_test_that_hangs_does_not_cost_the_learner_their_grade(book):
    book.set_time_limit(0.1)
    book.write_tests(1, ONE_PRICE_TEST)
    book.save(book.kata(1).learner_file, HANGS_ON_AN_EMPTY_BASKET)
    assert book.json("check")["step"] == "supplied"


def test_the_route_is_remembered_until_it_is_switched_off(book):
    assert book.json("check")["step"] == "write"
    assert "step" not in book.json("--no-test-first", "check")


def test_after_green_the_next_kata_begins_with_its_test_file(book):
    book.write_tests(1, ONE_PRICE_TEST)
    book.solve(1)
    output = book.run_pytest("--mine").stdout
    assert "run ptw, and edit katas/k02_give_a_discount/test_mine.py" in output


def test_the_flag_may_come_before_the_command(book):
    book.run_kata("--no-test-first", "start", 1)
    assert "[WRITE A TEST]" not in book.run_kata("check").stdout
    book.run_kata("--test-first", "start", 1)
    assert "[WRITE A TEST]" in book.run_kata("check").stdout


def test_a_test_of_ours_that_is_shown_is_one_to_write_and_not_yet_to_fix(book):
    finish_the_first_cycle(book)
    output = book.run_kata("check", "--show").stdout
    assert "Write a test like it in" in output
    assert "Edit" not in output


def test_one_of_our_tests_is_shown_when_asked_for(book):
    finish_the_first_cycle(book)
    result = book.run_kata("check", "--show")
    assert result.returncode == 1
    assert "expected 50" in result.stdout


def test_the_verdict_is_red_while_one_of_our_tests_fails(book):
    finish_the_first_cycle(book)
    answer = book.json("check")
    assert answer["verdict"] == "red"
    assert answer["step"] == "supplied"
    assert len(answer["failures"]) == 1
    assert book.run_kata("check").returncode == 1


def test_a_change_that_breaks_only_our_tests_is_told_and_can_be_undone(book):
    book.write_tests(1, ONE_PRICE_TEST)
    book.solve(1)
    book.run_kata("check")
    book.save(book.kata(1).learner_file, FIRST_PRICE_ONLY)

    output = book.run_kata("check").stdout
    assert "broke" in output
    assert "kata reset 1 --green" in output

    book.run_kata("reset", "--green", "--yes")
    assert book.kata(1).learner_file.read_text() == book.kata(1).solution.text


@everywhere
def test_a_wrong_test_has_its_own_label_and_says_whose_output_is_shown(book, check):
    book.write_tests(1, "def test_wrong():\n    assert total([7]) == 8")
    output = " ".join(check(book).stdout.split())
    assert "CHECK YOUR TEST: wrong (on the solution)" in output
    assert "what the solution gave, not your code" in output
    assert "RED:" not in output
    assert "RED." not in output


def test_ptw_says_where_the_learners_output_ends_and_the_solutions_begins(book):
    book.write_tests(1, "def test_wrong():\n    print(total([7]))\n    assert total([7]) == 8")
    output = check_with_ptw(book).stdout
    own_part, _, solutions_part = output.partition("Below is a test of yours, run on the solution.")
    assert "printed:\n  0" in own_part
    assert "printed:\n  7" in solutions_part


def test_a_wrong_test_is_still_red_in_the_json(book):
    book.write_tests(1, FAILING_TEST)
    assert book.json("check")["verdict"] == "red"


def test_a_wrong_test_that_the_learners_code_passes_is_not_said_to_fail_there(book):
    book.write_tests(1, "def test_wrong():\n    assert total([7]) == 0")
    output = check_with_kata(book).stdout
    assert "passes on your code, but fails on the solution" in output


def test_no_red_yet_never_says_that_the_kata_is_done(book):
    book.solve(1)
    assert "done" not in check_with_kata(book).stdout
    book.write_tests(1, PASSING_TEST)
    assert "done" not in check_with_kata(book).stdout


def test_each_count_says_whose_tests_it_counts(book):
    book.run_kata("start", 2)
    tests = """
def test_small():
    assert total([7]) == 7

def test_big():
    assert total([200]) == 190
"""
    book.write_tests(2, tests)
    assert "RED: big (1 of your 2 tests passes)" in check_with_kata(book).stdout

    book.solve(2)
    account = "Tests: 2 of yours, 2 of ours that were hidden, 3 from earlier katas."
    assert account in check_with_kata(book).stdout
    assert account in check_with_ptw(book).stdout
