"""`kata grade` tries the learner's own tests on the solution, the starter and the named bugs."""

import pytest

from tests.baskets import (
    FAILING_TEST,
    PASSING_TEST,
    SYNTAX_ERROR,
    TWO_PRICES_TEST,
)

EVERY_KIND_OF_TEST = """
import pytest

def test_true():
    assert True

def test_empty():
    pass

def test_only_calls():
    total([7, 2])

def test_always_true():
    assert total([7, 2]) >= 0

def test_always_fails():
    assert total([7]) == "never"

@pytest.mark.skip
def test_skipped():
    assert total([7, 2]) == 9

@pytest.mark.parametrize("price", [7])
def test_with_a_parameter(price):
    assert total([price]) == price
"""
CRASHES_ON_THE_STARTER = """
def test_the_share_of_one_price():
    assert 7 / total([7]) == 1
"""
HANGS = """
def test_forever():
    while True:
        pass
"""
# Kata 1's alternative adds the prices backwards, which an iterator does not allow.
REJECTS_THE_ALTERNATIVE = """
def test_an_iterator():
    assert total(iter([7, 2])) == 9
"""
CONFTEST = """\
import pytest

from .basket import total

@pytest.fixture
def add_up():
    return total
"""
INDIRECT_TESTS = """\
from katas.k01_add_up_prices.basket import total

def test_by_the_full_path():
    assert total([7, 2]) == 9

def test_by_a_fixture(add_up):
    assert add_up([7, 2]) == 9
"""
OWN_MODULE_TESTS = """
import pytest

from .ledger import Ledger

def new_ledger():
    return Ledger()

@pytest.fixture
def ledger():
    return new_ledger()

def test_through_a_fixture_and_a_helper(ledger):
    assert ledger.balance == 0

def test_of_nothing():
    assert True
"""


def standings(book):
    return {test["test"]: test["standing"] for test in book.json("grade", 1)["tests"]}


def test_each_kind_of_test_gets_its_standing(book):
    book.write_tests(1, EVERY_KIND_OF_TEST)
    assert standings(book) == {
        "test_true": "ignores_the_loop",
        "test_empty": "ignores_the_loop",
        "test_only_calls": "never_fails",
        "test_always_true": "never_fails",
        "test_always_fails": "rejects_the_solution",
        "test_skipped": "skipped",
        "test_with_a_parameter[7]": "counts",
    }


def test_a_test_that_misses_what_it_looks_for_catches_the_bug_if_it_checks_something(book):
    tests = """
def test_looks_and_checks():
    price = next(price for price in [7, 9] if price == total([7, 2]) > 7)
    assert price == 9

def test_only_looks():
    [9].index(total([7, 2]))
"""
    book.write_tests(1, tests)
    assert standings(book) == {"test_looks_and_checks": "counts", "test_only_looks": "never_fails"}


def test_it_exits_0_when_the_tests_catch_the_starter_and_every_bug(book):
    book.write_tests(1, PASSING_TEST + TWO_PRICES_TEST)
    result = book.run_kata("grade", 1)
    assert result.returncode == 0
    assert "Bugs caught: 2 of 2" in result.stdout


def test_a_bug_that_no_test_catches_is_named_with_its_symptom(book):
    book.write_tests(1, TWO_PRICES_TEST)
    result = book.run_kata("grade", 1)
    assert result.returncode == 1
    assert "HIDING  charges_for_nothing: An empty basket costs a cent." in result.stdout
    assert "caught  first_price_only" in result.stdout


def test_a_test_that_fails_on_the_solution_keeps_the_grade_incomplete(book):
    book.write_tests(1, PASSING_TEST + TWO_PRICES_TEST + FAILING_TEST)
    result = book.run_kata("grade", 1)
    assert result.returncode == 1
    assert "No: test_that_fails fails" in result.stdout


def test_a_test_that_rejects_other_correct_code_is_noted_and_costs_nothing(book):
    book.write_tests(1, PASSING_TEST + TWO_PRICES_TEST + REJECTS_THE_ALTERNATIVE)
    grade = book.json("grade", 1)
    assert grade["complete"]
    assert grade["tests"][-1]["pins"] == ["backwards"]


def test_failing_on_the_starter_by_an_error_is_told_apart(book):
    book.write_tests(1, CRASHES_ON_THE_STARTER)
    assert book.json("grade", 1)["on_starter"] == "amber"


def test_a_test_that_hangs_is_named(book):
    book.set_time_limit(0.1)
    book.write_tests(1, HANGS)
    assert "test_forever hangs" in book.run_kata("grade", 1).stdout


def test_a_file_that_does_not_load_gets_a_sentence(book):
    book.write_tests(1, SYNTAX_ERROR)
    assert "does not load" in book.run_kata("grade", 1).stdout


def test_a_test_of_ones_own_module_is_told_from_a_test_of_nothing(book):
    book.save(book.kata(1).folder / "ledger.py", "class Ledger:\n    balance = 0\n")
    book.write_tests(1, OWN_MODULE_TESTS)
    assert standings(book) == {
        "test_through_a_fixture_and_a_helper": "own_design",
        "test_of_nothing": "ignores_the_loop",
    }


class TestAFixtureAndAnImportByFullPath:
    """Both must reach the code that is being tried, and not the file in kata 1's folder."""

    @pytest.fixture(autouse=True)
    def indirect_tests(self, book):
        book.save(book.kata(1).folder / "conftest.py", CONFTEST)
        book.save(book.kata(1).mine, INDIRECT_TESTS)

    def test_they_count_in_a_grade(self, book):
        assert standings(book) == {"test_by_the_full_path": "counts", "test_by_a_fixture": "counts"}

    def test_they_pass_on_the_next_katas_code(self, book):
        book.solve(2)
        assert book.json("check", 2)["verdict"] == "green"


@pytest.mark.parametrize(
    "text",
    ["[unclosed", "[no_edits]\nsymptom = ''", "[no_symptom]\nedits = []", "not_a_table = 1"],
)
def test_a_damaged_list_of_bugs_gets_a_sentence(book, text):
    book.save(book.kata(1).solution_folder / "bugs.toml", text)
    result = book.run_kata("grade", 1)
    assert result.returncode == 2
    assert "bugs.toml is damaged" in result.stdout
