"""A test with subtests is one test, and its failure names the case."""

import pytest

from tests.baskets import FIRST_PRICE_ONLY
from tests.workbooks import check_with_kata, check_with_ptw

pytestmark = pytest.mark.skipif(not hasattr(pytest, "Subtests"), reason="they came in pytest 9")

WITH_THE_FIXTURE = """
def test_totals(subtests):
    for count in (1, 2, 3):
        with subtests.test("a basket", count=count):
            assert total([5] * count) == 5 * count
"""
WITH_UNITTEST = """
import unittest

class TestTotals(unittest.TestCase):
    def test_totals(self):
        for count in (1, 2, 3):
            with self.subTest("a basket", count=count):
                self.assertEqual(total([5] * count), 5 * count)
"""
each_style = pytest.mark.parametrize("test", [WITH_THE_FIXTURE, WITH_UNITTEST], ids=["pt", "ut"])


def stopping_at_the_first_failure(book):
    return book.run_pytest("--current", "-x", "-q")


@each_style
def test_three_subtests_are_one_test(book, test):
    book.solve(1)
    book.write_tests(1, test)
    assert "1 of yours" in book.run_kata("check").stdout


@each_style
@pytest.mark.parametrize("check", [check_with_kata, check_with_ptw, stopping_at_the_first_failure])
def test_the_first_case_that_fails_is_named(book, test, check):
    book.save(book.kata(1).learner_file, FIRST_PRICE_ONLY)
    book.write_tests(1, test)
    result = check(book)
    assert "In the subtest [a basket] (count=2):" in result.stdout
    assert "count=3" not in result.stdout
    assert result.returncode == 1


def test_pytest_counts_it_as_one_failure(book):
    book.save(book.kata(1).learner_file, FIRST_PRICE_ONLY)
    book.write_tests(1, WITH_THE_FIXTURE)
    assert "Behind this one: 1 more failure " in check_with_ptw(book).stdout


@each_style
def test_it_catches_a_bug(book, test):
    book.write_tests(1, test)
    grade = book.json("grade", 1)
    assert grade["caught"] == ["first_price_only"]
    assert len(grade["tests"]) == 1
