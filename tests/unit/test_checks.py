"""Whether a test checks anything, as far as its text tells."""

from pathlib import Path

import pytest

from workbook.judge.checks import checks_nothing
from workbook.run.source import Source

HELPERS = """
from katas.doubles import SpyGame
from .basket import total
from .helpers import same

def play():
    return total([1])

def expect_one():
    assert play() == 1

def again():
    again()

class Strict:
    def draw(self):
        raise AssertionError

@pytest.fixture
def watched():
    yield
    expect_one()
"""


def verdict_on(test, name="test_it"):
    return checks_nothing(Source(Path("test_mine.py"), HELPERS + test), name, "basket")


@pytest.mark.parametrize(
    "body",
    [
        "pass",
        "print(play())",
        "SpyGame().update(None)",
        "total([1]) == 1",
        "again()",
        "assert True",
        "assert 1 + 1 == 2",
        "assert (play() == 2, 'why')",
        "assert play() == 2 or True",
        "mock.assert_called",
        "return play() == 1",
        "return\n    assert play() == 1",
    ],
)
def test_this_checks_nothing(body):
    assert verdict_on(f"def test_it():\n    {body}")


@pytest.mark.parametrize(
    "body",
    [
        "assert play() == 1",
        "assert False",
        "expect_one()",
        "same(play(), 1)",
        "play(Strict())",
        "mock.draw.assert_not_called()",
        "with pytest.raises(TypeError): total()",
        "if play() != 1: pytest.fail('no')",
        "verify(play())",
        "play(Mock(side_effect=AssertionError))",
    ],
)
def test_this_may_check_something(body):
    assert not verdict_on(f"def test_it():\n    {body}")


def test_a_fixture_may_check_for_the_test():
    assert not verdict_on("def test_it(watched):\n    play()")


def test_a_fixture_from_another_file_may_check_too():
    assert not verdict_on("def test_it(from_conftest):\n    play()")


def test_a_parameter_is_no_check():
    test = "@pytest.mark.parametrize('price', [1])\ndef test_it(price):\n    total([price])"
    assert verdict_on(test, "test_it[1]")


def test_a_method_is_found_in_its_own_class():
    tests = "class TestA:\n    def test_it(self): pass\n"
    tests += "class TestB:\n    def test_it(self): self.assertEqual(play(), 1)\n"
    assert verdict_on(tests, "TestA::test_it")
    assert not verdict_on(tests, "TestB::test_it")


def test_a_test_that_is_written_elsewhere_is_trusted():
    assert not verdict_on("from .contract import test_it")
