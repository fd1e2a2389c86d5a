"""How a failure is worded in any kata, whatever its subject."""

import pytest

from tests.workbooks import check_with_kata, check_with_ptw
from workbook.learner.store import Store

each_front_end = pytest.mark.parametrize("check", [check_with_kata, check_with_ptw])


@each_front_end
def test_the_example_that_hypothesis_found_is_shown(book, check):
    test = """
from hypothesis import given, settings, strategies

@settings(derandomize=True, database=None, deadline=None)
@given(price=strategies.integers(0, 20))
def test_it(price):
    assert price != 0
    assert price < 17
"""
    book.set_time_limit(10)
    book.write_tests(1, test)
    output = check(book).stdout
    assert "RED" in output
    assert "test_it(price=" in output


def test_a_helper_that_hides_its_frame_leaves_the_blame_with_the_test(book):
    test = """
import pytest

def assert_cheap(price):
    __tracebackhide__ = True
    pytest.fail(f"{price} is too dear")

def test_it():
    assert_cheap(9)
"""
    book.write_tests(1, test)
    assert book.json("check")["failures"][0]["message"] == "9 is too dear"


def test_two_long_texts_are_compared_line_by_line(book):
    test = r"""
def test_it():
    opening = "same\n" * 50
    assert opening + "a" == opening + "b"
"""
    book.write_tests(1, test)
    assert "E       line 51 is 'a', not 'b'\n" in book.run_kata("check").stdout


@pytest.mark.parametrize(
    "check",
    [
        lambda book: book.run_pytest("--current", "-vv"),
        lambda book: book.run_kata("check", CI="true"),
    ],
    ids=["-vv", "CI"],
)
def test_explaining_a_long_difference_is_not_the_learners_time(book, check):
    """In these two cases, pytest would work out the whole difference."""
    test = """
def test_it():
    assert [[number] for number in range(1000)] == [[number + 0.5] for number in range(1000)]
"""
    book.write_tests(1, test)
    output = check(book).stdout
    assert "item 0 is [0], not [0.5]" in output
    assert "endless" not in output


def test_a_course_without_loops_gets_no_advice_about_them(book):
    book.solve(1, "return sum(prices)", "raise SystemExit")
    output = book.run_kata("check").stdout
    assert "sys.exit() would end the whole program. Take it out" in output
    assert "game" not in output


def test_a_course_without_loops_may_sleep(book):
    book.solve(1, "return", "import time; time.sleep(0); return")
    assert book.json("check")["verdict"] == "green"


def test_an_import_without_its_dot_gets_a_guess(book):
    book.write_tests(1, "from basket import total")
    assert "Perhaps it needs a dot" in book.run_kata("check").stdout


def test_an_import_with_two_dots_gets_a_guess(book):
    book.write_tests(1, "from ..doubles import Spy")
    assert "Perhaps it needs the full name" in book.run_kata("check").stdout


def test_python_m_pytest_in_the_katas_folder_finds_no_import_without_its_dot(book, monkeypatch):
    """That way of starting, which editors use, puts the folder on the import path."""
    book.solve(1)
    book.write_tests(1, "from basket import total")
    monkeypatch.syspath_prepend(book.kata(1).folder)
    assert "Perhaps it needs a dot" in book.run_pytest(cwd=book.kata(1).folder).stdout


def test_a_repr_that_calls_itself_is_blamed_when_a_failure_has_to_show_it(book):
    test = """
class Price:
    def __repr__(self):
        return repr(self)

def test_it():
    assert Price() == 1
"""
    book.write_tests(1, test)
    output = book.run_kata("check").stdout
    assert "RecursionError: maximum recursion depth exceeded\n" in output
    assert "return repr(self)" in output


@pytest.mark.parametrize("line", ["input()", "raise SystemExit", "test_it()"])
def test_a_line_that_no_test_may_run_sends_the_learner_to_that_test(book, line):
    book.solve(1)
    book.write_tests(1, f"def test_it(): {line}")
    assert "test_mine.py and save" in book.run_kata("check").stdout


def test_a_failure_outside_the_workbook_gets_a_verdict(book):
    book.save(book.kata(1).learner_file, "exec('def (')")
    assert book.json("check")["verdict"] == "amber"


def test_a_broken_conftest_gets_a_sentence(book):
    book.save(book.kata(1).folder / "conftest.py", "import nowhere")
    result = book.run_kata("check")
    assert result.returncode != 0
    assert "No module named 'nowhere'" in result.stdout
    assert "Traceback" not in result.stdout


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("def test_one", "import pytest\n@pytest.mark.skip\ndef test_one"),
        ("def test_one", "import pytest\n@pytest.mark.xfail\ndef test_one"),
        ("def test_one", "import pytest\npytest.skip(allow_module_level=True)\ndef test_one"),
        ("def test_", "def off_"),
    ],
    ids=["skip", "xfail", "module skip", "no tests"],
)
def test_a_kata_is_not_done_with_its_supplied_tests_off(book, old, new):
    book.solve(1)
    book.edit(book.kata(1).new_tests, old, new)
    result = book.run_pytest(book.kata(1).folder)
    assert result.returncode == 1
    assert result.stdout.endswith("Restore them with: kata reset 1 --tests\n")


def test_a_kata_is_not_done_with_its_supplied_tests_deleted(book):
    book.solve(1)
    book.kata(1).new_tests.unlink()
    result = book.run_pytest(book.kata(1).folder)
    assert result.returncode == 1
    assert result.stdout.endswith("Restore them with: kata reset 1 --tests\n")


def test_a_verdict_that_rests_on_a_limit_is_not_cached(book):
    busy_on_request = """
import os

def total(prices):
    while os.environ.get("BUSY"):
        pass
    return sum(prices)
"""
    book.set_time_limit(0.3)
    book.save(book.kata(1).learner_file, busy_on_request)
    assert "endless loop" in book.run_kata("check", BUSY="1").stdout
    assert "0 of" in book.run_kata("list", BUSY="1").stdout
    assert book.kata(1).name not in Store(book.root).verdicts
    assert "1 of" in book.run_kata("list").stdout


@pytest.mark.parametrize("limit", ["5s", "0"])
def test_a_wrong_time_limit_gets_a_sentence(book, limit):
    book.set_time_limit(limit)
    assert "kata_time_limit in pytest.ini takes a number" in check_with_ptw(book).stdout
