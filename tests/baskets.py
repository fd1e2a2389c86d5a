"""What a learner might write in the katas of the fixture course."""

# Code for kata 1. It passes two of that kata's three tests.
FIRST_PRICE_ONLY = """\
def total(prices):
    return sum(prices[:1])
"""
SYNTAX_ERROR = "def ("
ENDLESS_LOOP = """\
def total(prices):
    while True:
        pass
"""

# Tests for test_mine.py. FIRST_PRICE_ONLY passes the first of them, and fails the second.
ONE_PRICE_TEST = """
def test_one_price():
    assert total([7]) == 7
"""
TWO_PRICES_TEST = """
def test_two_prices():
    assert total([7, 2]) == 9
"""
PASSING_TEST = """
def test_that_passes():
    assert total([]) == 0
"""
FAILING_TEST = """
def test_that_fails():
    assert total([]) == 1
"""
# Its first changes are quick, and one goes unnoticed. Each of the many others takes a second.
SLOW_TO_MUTATE = f"""\
def one():
    return 1

def many():
    return {list(range(100))}
"""
TEST_THAT_IS_SLOW_TO_MUTATE = """\
import time

from .basket import many, one

def test_one():
    assert one()

def test_many():
    time.sleep(1)
    assert many() == list(range(100))
"""
