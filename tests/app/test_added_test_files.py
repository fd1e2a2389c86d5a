"""Tests count in whichever file of the kata's folder the learner has put them."""

from tests.baskets import FAILING_TEST, PASSING_TEST, TWO_PRICES_TEST
from tests.workbooks import check_with_mine

RECEIPT_TEST = """
def test_it():
    assert receipt([30, 20]) == ["item 30", "item 20", "total 50"]
"""
HANGS_ON_THE_SOLUTION = """
from . import receipt

def test_it():
    while not vars(receipt).get("MINE"):
        pass
"""


def add_tests(book, tests):
    book.save(book.kata(1).folder / "test_basket.py", f"from .basket import total\n{tests}")


def test_they_catch_bugs_together_with_those_in_test_mine(book):
    book.write_tests(1, PASSING_TEST)
    add_tests(book, TWO_PRICES_TEST)
    result = book.run_kata("grade", 1)
    assert result.returncode == 0
    assert "test_basket.py" in result.stdout


def test_two_tests_of_one_name_are_kept_apart(book):
    book.write_tests(1, "def test_two_prices():\n    assert True")
    add_tests(book, TWO_PRICES_TEST)
    standings = [test["standing"] for test in book.json("grade", 1)["tests"]]
    assert standings == ["ignores_the_loop", "counts"]


def test_a_wrong_test_there_is_pointed_out(book):
    add_tests(book, FAILING_TEST)
    assert book.json("grade", 1)["rejection"]["test"] == "test_that_fails"


def test_on_the_test_first_route_they_are_the_learners_red(book):
    add_tests(book, TWO_PRICES_TEST)
    assert check_with_mine(book).stdout.count("RED") == 1
    assert "NO RED YET" not in check_with_mine(book).stdout


def test_they_finish_a_graded_kata(book):
    book.solve(3)
    book.save(book.kata(3).folder / "test_it.py", f"from .receipt import receipt\n{RECEIPT_TEST}")
    assert book.is_done(3)


def test_they_take_no_green_away_that_test_mine_has_earned(book):
    book.answer(3)
    book.solve(3, "def receipt", "MINE = 1\ndef receipt")
    reads_the_code = "from . import receipt\ndef test_it():\n    assert 'MINE' in vars(receipt)"
    book.save(book.kata(3).folder / "test_design.py", reads_the_code)
    assert book.is_done(3)


def test_not_even_by_hanging_on_the_solution(book):
    book.set_time_limit(0.2)
    book.answer(3)
    book.solve(3, "def receipt", "MINE = 1\ndef receipt")
    book.save(book.kata(3).folder / "test_design.py", HANGS_ON_THE_SOLUTION)
    assert book.run_kata("check", 3).returncode == 0
