"""Turns a scripted story into a history. Each save really runs its tests, without pytest's cost."""

import ast
from dataclasses import replace
from pathlib import Path

from tests.workbooks import FIXTURE_COURSE
from workbook.course.kata import Kata
from workbook.judge.deciding import decide
from workbook.judge.keeping import as_a_run
from workbook.run.results import Failure, Outcome, SuiteFile

KATA = Kata.read(FIXTURE_COURSE, "k01_add_up_prices", 1)
MINE = SuiteFile(KATA.mine, 1, supplied=False)
OURS = SuiteFile(KATA.new_tests, 1, supplied=True)
OUR_TESTS = KATA.new_tests.read_text().replace("from .basket import total", "")

# Code, with the number of our three tests that it passes.
STARTER = "def total(prices): return None"  # 0
ZERO = "def total(prices): return 0"  # 1
FIRST = "def total(prices): return sum(prices[:1])"  # 2
SUM = "def total(prices): return sum(prices)"  # 3
TIDIED = "def total(basket): return sum(basket)"  # 3
BROKEN = "def total(prices): return sum(prices) + 1"  # 0
CRASHES = "def total(prices): return sum(price)"
SYNTAX_ERROR = "def ("

# Tests of the learner's.
EMPTY = "def test_empty(): assert total([]) == 0\n"
ONE = "def test_one(): assert total([7]) == 7\n"
TWO = "def test_two(): assert total([7, 2]) == 9\n"
WRONG_TWO = "def test_two(): assert total([7, 2]) == 10\n"
TYPO_TWO = "def test_two(): assert totl([7, 2]) == 9\n"


class Story:
    """It begins with a run of the kata as shipped, unless `unwatched` is set."""

    def __init__(self, *, unwatched=False):
        self.runs = []
        self._code = STARTER
        self._tests = ""
        self._given_code = [STARTER]
        self._minute = 0
        if not unwatched:
            self.save(minutes=0)

    def save(self, *, code=None, tests=None, minutes=1):
        if code is not None:
            self._code = code
        if tests is not None:
            self._tests = tests
        self._minute += minutes
        outcomes = run_tests(MINE, self._tests, self._code) + run_tests(OURS, OUR_TESTS, self._code)
        given = []
        if self._code in self._given_code:
            given.append("basket.py")
        if not self._tests:
            given.append("test_mine.py")
        files = {"basket.py": self._code, "test_mine.py": self._tests}
        run = as_a_run(decide(KATA, outcomes), files, given)
        self.runs.append(replace(run, at=60.0 * self._minute))

    def carry(self, code):
        self._given_code.append(code)
        self.save(code=code)

    def as_an_earlier_release_stored_it(self):
        self.runs = [replace(run, findings=None, done=None) for run in self.runs]


def run_tests(file, tests, code):
    names = {}
    try:
        exec(code, names)
        exec(tests, names)
    except SyntaxError:
        return [Outcome(KATA.name, file, "", Failure("amber", ("SyntaxError",), Path()))]
    functions = [node.name for node in ast.parse(tests).body if isinstance(node, ast.FunctionDef)]
    return [run_test(file, name, names[name]) for name in functions if name.startswith("test_")]


def run_test(file, name, test):
    try:
        test()
    except AssertionError:
        return Outcome(KATA.name, file, name, Failure("red", ("AssertionError",), Path()))
    except NameError:
        return Outcome(KATA.name, file, name, Failure("amber", ("NameError",), Path()))
    return Outcome(KATA.name, file, name)
