"""A test that checks less than it seems to is pointed out, and changes no verdict."""

import pytest

from tests.workbooks import check_with_kata, check_with_mine, check_with_ptw

ALWAYS_PASSES = """
def test_total():
    assert (total([]) == 1, "why")
"""


@pytest.fixture
def solved_with_a_slip(book):
    book.solve(1)
    book.write_tests(1, ALWAYS_PASSES)
    return book


@pytest.mark.parametrize("check", [check_with_kata, check_with_ptw])
def test_a_slip_is_told_and_correct_code_stays_green(solved_with_a_slip, check):
    output = check(solved_with_a_slip).stdout
    assert "Perhaps the brackets on line" in output
    assert "Warning" not in output
    assert "GREEN" in output


def test_on_the_test_first_route_a_test_with_a_slip_is_not_enough(solved_with_a_slip):
    output = check_with_mine(solved_with_a_slip).stdout
    assert "Perhaps the brackets on line" in output
    assert "Warning" not in output
    assert "GREEN" not in output


def test_a_file_of_tests_that_pytest_passes_over_is_named(book):
    book.save(book.kata(1).folder / "my_tests.py", "def test_total(): assert False")
    [slip] = book.json("check", 1)["slips"]
    assert "my_tests.py" in slip


def test_a_test_that_stands_in_the_code_is_sent_to_test_mine(book):
    book.solve(1)
    code = book.kata(1).learner_file
    book.save(code, code.read_text() + "\ndef test_total(): assert False\n")
    report = book.json("check", 1)
    assert report["verdict"] == "green"
    [slip] = report["slips"]
    assert "belongs in test_mine.py" in slip
