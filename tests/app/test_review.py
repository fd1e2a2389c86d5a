"""What `kata review` says about the steps of real runs, whichever front end made them."""

import json
from dataclasses import asdict

import pytest

from tests.baskets import FIRST_PRICE_ONLY, ONE_PRICE_TEST, TWO_PRICES_TEST
from tests.workbooks import check_with_kata, check_with_mine, check_with_ptw
from workbook.learner.findings import Findings
from workbook.learner.history import History

WRONG_TEST = TWO_PRICES_TEST.replace("== 9", "== 10")
each_front_end = pytest.mark.parametrize(
    "check", [check_with_kata, check_with_ptw, check_with_mine]
)


def step_names(book, number=1):
    return [step["name"] for step in book.json("review", number)["steps"]]


def work_test_first(book, check):
    book.write_tests(1, ONE_PRICE_TEST)
    check(book)
    book.save(book.kata(1).learner_file, FIRST_PRICE_ONLY)
    check(book)
    book.write_tests(1, ONE_PRICE_TEST + TWO_PRICES_TEST)
    check(book)
    book.solve(1)
    check(book)


def paste_and_correct_a_test(book, check):
    book.solve(1)
    check(book)
    book.write_tests(1, WRONG_TEST)
    check(book)
    book.write_tests(1, TWO_PRICES_TEST)
    check(book)


@each_front_end
def test_test_first_cycles_are_counted(book, check):
    work_test_first(book, check)
    assert book.json("review")["test_first_cycles"] == 2
    assert step_names(book) == ["test first", "test first"]


@each_front_end
def test_pasting_and_correcting_a_test_is_no_test_first_cycle(book, check):
    paste_and_correct_a_test(book, check)
    assert book.json("review")["test_first_cycles"] == 0
    assert step_names(book) == ["our test", "test corrected"]


def test_a_step_says_its_test_its_runs_and_its_length(book):
    work_test_first(book, check_with_kata)
    step = book.json("review")["steps"][1]
    assert step["test"] == "test_two_prices"
    assert step["first_run"] == 3
    assert step["last_run"] == 4
    assert step["seconds"] > 0


def test_the_review_names_each_step_in_words(book):
    paste_and_correct_a_test(book, check_with_kata)
    output = book.run_kata("review").stdout
    assert "our test: your code made a test of ours pass" in output
    assert 'test corrected: "two prices" passed once you had changed it' in output


def test_a_test_that_expects_the_starters_bug_is_not_a_test_after(book):
    book.write_tests(1, ONE_PRICE_TEST.replace("== 7", "== 0"))
    check_with_mine(book)
    book.write_tests(1, ONE_PRICE_TEST)
    check_with_mine(book)
    book.solve(1)
    check_with_mine(book)
    assert step_names(book) == ["test first"]


def test_the_review_says_when_an_output_is_the_solutions(book):
    book.write_tests(1, WRONG_TEST)
    check_with_mine(book)
    assert "These E lines are from our solution" in book.run_kata("review").stdout


def test_correcting_a_wrong_test_never_moves_the_lights_back(book):
    book.write_tests(1, WRONG_TEST)
    check_with_mine(book)
    book.write_tests(1, TWO_PRICES_TEST)
    assert "runs: ? R" in check_with_mine(book).stdout


def test_on_the_route_code_that_comes_with_its_test_is_one_step(book):
    check_with_mine(book)
    book.solve(1)
    book.write_tests(1, TWO_PRICES_TEST)
    check_with_mine(book)
    assert step_names(book) == ["test after"]


@pytest.mark.parametrize("saw_the_starter", [True, False])
def test_a_fix_that_came_first_is_named_and_is_no_cycle(book, saw_the_starter):
    if saw_the_starter:
        check_with_mine(book)
    book.solve(1)
    check_with_mine(book)
    output = book.run_kata("review").stdout
    assert "our test: the code came first, and passed a hidden test of ours" in output
    assert "Cycles: 0 test first, 0 on our tests" in output


def test_carried_code_is_no_step(book):
    book.save(book.kata(1).learner_file, book.kata(2).solution.text)
    book.run_kata("check", 2)
    book.run_kata("start", 2, "--carry")
    assert book.run_kata("check", 2).returncode == 0
    assert step_names(book, 2) == []


def test_all_the_katas_are_on_one_screen_with_one_habit_to_try(book):
    work_test_first(book, check_with_kata)
    book.solve(2)
    book.run_kata("check", 2)

    lines = book.run_kata("review", "--all").stdout.splitlines()

    rows = [line.split()[:6] for line in lines]
    assert ["1", "2", "-", "-", "-", "-"] in rows
    assert ["2", "-", "1", "-", "-", "-"] in rows
    assert ["All", "2", "1", "-", "-", "-"] in rows
    assert sum(line.startswith("One habit to try next") for line in lines) == 1


def test_tests_of_code_that_is_given_do_not_count_as_a_habit_of_testing_after(book):
    work_test_first(book, check_with_kata)
    habit = book.json("review", "--all")["habit"]
    book.edit(book.kata(3).folder / "kata.toml", "lasting", 'supplied = ["receipt.py"]\nlasting')
    tests = ""
    for price in range(4):
        tests += f"def test_{price}(): assert receipt([{price}]) != [{price}]\n"
        book.write_tests(3, tests)
        book.run_kata("check", 3)
    assert step_names(book, 3).count("test after") > 2
    assert book.json("review", "--all")["habit"] == habit


def test_all_the_katas_in_json(book):
    work_test_first(book, check_with_kata)
    review = book.json("review", "--all")
    assert review["test_first_cycles"] == 2
    assert [kata["kata"] for kata in review["katas"]] == [book.kata(1).name]
    assert len(review["katas"][0]["steps"]) == 2


def test_all_the_katas_before_any_run(book):
    assert "no steps yet" in book.run_kata("review", "--all").stdout


@pytest.mark.parametrize("options", [[], ["--all"]])
def test_the_review_says_that_lines_of_the_history_are_damaged(book, options):
    book.solve(1)
    book.run_kata("check")
    with History(book.root).path.open("a") as history:
        history.write('{"format": 1, "kata": "k01_add\n' + "[" * 100_000 + "\n")
    result = book.run_kata("review", *options)
    assert result.returncode == 0
    assert "2 lines of .kata/history.jsonl could not be read" in " ".join(result.stdout.split())


def test_a_new_case_of_a_test_in_a_class_is_a_step_of_its_own(book):
    tests = """
import pytest

class TestTotal:
    @pytest.mark.parametrize("prices", {})
    def test_sum(self, prices):
        assert total(prices) == sum(prices)
"""
    book.write_tests(1, tests.format([[7], [7, 2]]))
    check_with_ptw(book)
    book.save(book.kata(1).learner_file, FIRST_PRICE_ONLY)
    check_with_ptw(book)
    book.solve(1)
    check_with_ptw(book)
    book.write_tests(1, tests.format([[7], [7, 2], [1, 2, 3]]))
    check_with_ptw(book)
    assert step_names(book) == ["test first", "test first", "test after"]


WRONG_VALUES = {
    "a text that no file can hold": {"files": {"basket.py": "\ud800"}},
    "deep nesting": {"files": {"test_mine.py": "(" * 5000, "basket.py": "-" * 5000 + "1"}},
    "no files": {"files": {}},
    "findings of the wrong kind": {"findings": {"ending": [], "own_passed": [1]}, "tip": []},
    "findings about tests that are not there": {
        "findings": asdict(Findings("own_red", ["gone"], "x[", -1, ["nothing"]))
    },
}


@pytest.mark.parametrize("wrong", WRONG_VALUES.values(), ids=WRONG_VALUES)
def test_a_wrong_run_stops_neither_the_verdict_nor_the_review(book, wrong):
    book.solve(1)
    book.run_kata("check")
    path = History(book.root).path
    run = json.loads(path.read_text())
    path.write_text(json.dumps(run | wrong) + "\n")
    book.write_tests(1, TWO_PRICES_TEST)

    assert check_with_mine(book).returncode == 0
    assert book.run_kata("review").returncode == 0
    assert book.run_kata("stepback").returncode == 0
