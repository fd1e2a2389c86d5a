"""`kata mutate` shows the small changes to the learner's code that their tests do not notice."""

import sys

import pytest

from tests.baskets import FAILING_TEST, SYNTAX_ERROR
from tests.in_process import IsolatedRunner
from workbook.judge import mutating
from workbook.judge.mutants import mutants

BIG_BASKET_TEST = """
def test_a_big_basket():
    assert total([150]) == 140
"""
COUNTS_DOWN = """\
def down(count):
    while count > 0:
        count -= 1
    return count

def idle():
    return 5
"""
COUNTS_DOWN_TEST = """\
from .basket import down

def test_down():
    assert down(3) == 0
"""
WITH_A_LONG_UNTESTED_FUNCTION = f"""\
TESTED = 1
UNTESTED = 1

def idle():
    return {list(range(40))}
"""
TEST_OF_ONE_CONSTANT = """\
from .basket import TESTED

def test_the_constant():
    assert TESTED == 1
"""
TEST_WITH_A_HELPER = """\
from {package}.basket import HIGH
from . import helpers

def test_the_limit():
    assert HIGH == 6
"""
BOX = """\
from dataclasses import dataclass

@dataclass
class Box:
    spare: int = 1

    def size(self):
        return 2
"""
TWO_LOOSE_FUNCTIONS = "def one():\n    return 1\ndef five():\n    return 5\n"
THEIR_LOOSE_TEST = """\
from .basket import five, one

def test_both():
    five()
    assert one()
"""


def write(book, code, tests):
    book.save(book.kata(1).learner_file, code)
    book.save(book.kata(1).mine, tests)


def files_of(kata):
    return {path: path.read_bytes() for path in kata.folder.glob("*.*")}


def added_lines(result):
    return [line for line in result.stdout.splitlines() if line.startswith("+")]


def test_it_shows_what_no_test_of_yours_noticed_and_changes_no_file(book):
    book.solve(2)
    book.write_tests(2, BIG_BASKET_TEST)
    files_before = files_of(book.kata(2))

    result = book.run_kata("mutate", 2)

    assert result.returncode == 0
    assert "basket.py:3\n- if amount >= 100:\n+ if amount > 100:\n" in result.stdout
    assert "amount += 10" not in result.stdout
    assert files_of(book.kata(2)) == files_before


def test_it_needs_a_test_of_yours(book):
    assert "no passing test of yours yet" in book.run_kata("mutate", 1).stdout


def test_nothing_is_tried_while_a_test_of_yours_fails(book):
    book.write_tests(1, FAILING_TEST)
    mutation = book.json("mutate", 1)
    assert mutation["failure"]["test"] == "test_that_fails"
    assert mutation["tried"] == 0


def test_nothing_is_tried_while_the_code_does_not_parse(book):
    write(book, SYNTAX_ERROR, COUNTS_DOWN_TEST)
    mutation = book.json("mutate", 1)
    assert mutation["failure"]["verdict"] == "amber"
    assert mutation["tried"] == 0


def test_a_change_that_never_ends_is_noticed_and_the_rest_are_still_tried(book):
    book.set_time_limit(0.1)
    write(book, COUNTS_DOWN, COUNTS_DOWN_TEST)
    result = book.run_kata("mutate", 1)
    assert added_lines(result) == ["+ return", "+ return 6"]
    assert "nothing at all in: idle." in result.stdout


def test_a_long_list_leaves_out_the_functions_that_no_test_reaches(book):
    write(book, WITH_A_LONG_UNTESTED_FUNCTION, TEST_OF_ONE_CONSTANT)
    result = book.run_kata("mutate", 1)
    assert added_lines(result) == ["+ UNTESTED = 2"]
    assert "kata mutate 1 --all" in result.stdout


def test_the_whole_of_a_long_list_can_be_asked_for(book):
    write(book, WITH_A_LONG_UNTESTED_FUNCTION, TEST_OF_ONE_CONSTANT)
    assert len(added_lines(book.run_kata("mutate", 1, "--all"))) == 42


@pytest.mark.parametrize("package", ["", "katas.k01_add_up_prices"])
def test_a_module_of_ones_own_is_changed_too_and_a_tests_helper_is_not(book, package):
    folder = book.kata(1).folder
    book.save(folder / "limits.py", "LOW = 1\nHIGH = 6\n")
    book.save(folder / "helpers.py", "UNUSED = 1")
    code = f"from {package}.limits import HIGH, LOW"
    write(book, code, TEST_WITH_A_HELPER.format(package=package))

    mutation = book.json("mutate", 1)

    assert mutation["tried"] == 2
    assert [change["after"] for change in mutation["unnoticed"]] == ["LOW = 2"]


def test_the_supplied_tests_are_tried_only_on_the_lines_that_are_new_in_a_solution(book):
    new_function = "\n\ndef fee():\n    return 5\n"
    first_solution = book.kata(1).solution
    book.save(first_solution.path, first_solution.text + new_function)
    second_solution = book.kata(2).solution
    book.save(second_solution.path, second_solution.text + new_function)

    [mutation] = book.json("mutate", 2, "--solutions")

    assert mutation["tried"] == len(mutants(second_solution))
    assert "return 5" not in [change["before"] for change in mutation["unnoticed"]]


def test_nothing_at_all_is_not_said_of_a_class_whose_method_is_tested(book):
    write(book, BOX, "from .basket import Box\ndef test_it():\n    assert Box().size() == 2")
    result = book.run_kata("mutate", 1)
    assert len(added_lines(result)) == 1
    assert "nothing at all" not in result.stdout


@pytest.fixture
def stopped_at_the_last_change(book, monkeypatch):
    """Ctrl+C comes as the run of the last change ends."""
    write(book, TWO_LOOSE_FUNCTIONS, THEIR_LOOSE_TEST)
    real_run = IsolatedRunner.run

    def run(runner, suites):
        last = suites[-1].experiment
        if last is None or last.change is None:
            return real_run(runner, suites)
        real_run(runner, suites[:-1])
        raise KeyboardInterrupt

    monkeypatch.setattr(IsolatedRunner, "run", run)


@pytest.mark.usefixtures("stopped_at_the_last_change")
def test_ctrl_c_keeps_what_was_found_and_says_that_it_is_not_all(book):
    result = book.run_kata("mutate", 1)
    assert result.returncode == 130
    assert added_lines(result) == ["+ return 2", "+ return"]
    assert "Stopped after 3 of 4 changes" in result.stdout
    assert "nothing at all" not in result.stdout


@pytest.mark.usefixtures("stopped_at_the_last_change")
def test_a_partial_score_says_that_code_which_no_test_runs_is_counted_first(book):
    code = book.kata(1).learner_file
    assert "counted first" not in book.run_kata("mutate", 1).stdout
    book.save(code, f"{code.read_text()}\ndef unused():\n    return 5\n")
    assert "counted first" in book.run_kata("mutate", 1).stdout


@pytest.mark.usefixtures("stopped_at_the_last_change")
def test_ctrl_c_still_gives_one_json_document(book):
    mutation = book.json("mutate", 1)
    assert mutation["partial"] is True
    assert mutation["tried"] == 3
    assert mutation["changes"] == 4


def test_a_change_is_shown_before_the_run_ends_and_only_once(book, monkeypatch):
    write(book, TWO_LOOSE_FUNCTIONS, THEIR_LOOSE_TEST)
    monkeypatch.setattr(mutating, "NEWS_SECONDS", 0)
    real_run = IsolatedRunner.run
    terminal = []

    def run(runner, suites):
        results = real_run(runner, suites)
        terminal.append(sys.stdout.buffer.getvalue().decode())
        return results

    monkeypatch.setattr(IsolatedRunner, "run", run)
    result = book.run_kata("mutate", 1)

    assert "+ return 2" in terminal[-1]
    assert added_lines(result) == ["+ return 2", "+ return", "+ return 6"]
