"""Property tests in Hypothesis."""

import pytest

from tests.plugins.using import assert_done, caught, each_front_end

IMPORTS = """
import time
import pytest
from hypothesis import given, settings, strategies
from hypothesis.database import DirectoryBasedExampleDatabase
"""
ADDS_UP = """
@settings(max_examples=20, database=DirectoryBasedExampleDatabase("examples"))
@given(strategies.lists(strategies.integers(0, 99)))
def test_it(prices):
    assert total(prices) == sum(prices)
"""
MANY_QUICK_EXAMPLES = """
@settings(max_examples=25, database=None, deadline=None)
@given(strategies.integers())
def test_it(price):
    time.sleep(0.05)
    assert total([price]) == price
"""
STATE_MACHINE = """
from hypothesis.stateful import RuleBasedStateMachine, rule

class Till(RuleBasedStateMachine):
    @rule(price=strategies.integers())
    def sell(self, price):
        time.sleep(0.05)
        assert total([price]) == price

TestTill = Till.TestCase
TestTill.settings = settings(max_examples=25, stateful_step_count=1, database=None, deadline=None)
"""
PARAMETRIZED_METHOD = """
class TestTotal:
    @pytest.mark.parametrize("count", [1, 2])
    @settings(max_examples=3, database=None)
    @given(price=strategies.integers())
    def test_it(self, count, price):
        assert total([price] * count) == price * count
"""


def test_grading_and_mutating_store_no_example(book):
    book.solve(1)
    book.write_tests(1, IMPORTS + ADDS_UP)
    assert len(caught(book, 1)) == 2
    assert book.json("mutate", 1)["unnoticed"] == []
    assert not [path for path in (book.root / "examples").rglob("*") if path.is_file()]


@pytest.mark.parametrize("test", [MANY_QUICK_EXAMPLES, STATE_MACHINE], ids=["given", "machine"])
def test_each_example_has_the_limits_of_a_test(book, test):
    book.solve(1)
    book.set_time_limit(0.2)
    book.write_tests(1, IMPORTS + test)
    assert_done(book.run_kata("check"))


@each_front_end
def test_its_pytest_plugin_is_loaded(book, check):
    """Without that, Hypothesis refuses to run one method on two instances."""
    book.solve(1)
    book.write_tests(1, IMPORTS + PARAMETRIZED_METHOD)
    assert_done(check(book))
