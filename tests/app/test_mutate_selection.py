"""A mutant gets only the tests that reach it, and that changes no result."""

import random
import re
import sys
from dataclasses import replace

import pytest

from tests.in_process import IsolatedRunner
from workbook.course.suites import learner_suite
from workbook.judge import mutating
from workbook.judge.mutants import mutants
from workbook.run.results import first_failed
from workbook.run.source import Source

IMPORTS = "import functools, itertools, pathlib, threading, dataclasses, pytest\n"
# Each is some code and its tests. A careless choice of tests gets at least one mutant wrong.
TRAPS = {
    "constants, defaults and a class's body": (
        """
LIMIT = 3
@dataclasses.dataclass
class Box:
    size: int = 2
    spare: int = 7
def grown(size, by=4):
    return min(size + by, LIMIT)
""",
        """
def test_grown():
    assert code.grown(1, 1) == 2
def test_limit():
    assert getattr(code, "LIM" + "IT") == 3
def test_box():
    assert code.Box().size == 2
def test_default():
    assert code.grown.__defaults__ == (4,)
""",
    ),
    "a cache": (
        """
@functools.cache
def price():
    return 5
""",
        """
def test_price_warms_up():
    assert code.price()
def test_price():
    assert code.price() == 5
""",
    ),
    "a fixture of wider scope": (
        """
def stock():
    return [1]
def restock(shelf):
    shelf.append(8)
""",
        """
@pytest.fixture(scope="module")
def shelf():
    return code.stock()
def test_restock(shelf):
    code.restock(shelf)
def test_shelf(shelf):
    assert shelf in ([1], [1, 8])
""",
    ),
    "state that only a mutant leaves": (
        """
DOOR = {"is": "shut"}
def visit():
    DOOR["is"] = "open"
    DOOR["is"] = "shut"
""",
        """
def test_visit():
    assert code.visit() is None
def test_door():
    assert code.DOOR["is"] == "shut"
""",
    ),
    "a test that needs the one before": (
        """
TICKETS = itertools.count()
def ticket():
    spare = 1
    return next(TICKETS)
""",
        """
def test_first_ticket():
    assert next(code.TICKETS) == 0
def test_second_ticket():
    assert code.ticket() == 1
""",
    ),
    "a file": (
        """
def save():
    pathlib.Path("score.txt").write_text(str(9))
""",
        """
def test_save():
    code.save()
def test_saved():
    file = pathlib.Path("score.txt")
    if file.exists():
        text = file.read_text()
        file.unlink()
        assert text == "9"
""",
    ),
    "a statement of several lines, in a thread": (
        """
def fill(jar):
    jar.append(
        (
            1,
            2,
        )
    )
""",
        """
def test_fill():
    jar = []
    thread = threading.Thread(target=code.fill, args=[jar])
    thread.start()
    thread.join()
    assert jar == [(1, 2)]
""",
    ),
    "parameters, in a class": (
        """
def sizes():
    return [1, 2]
def half(size):
    if size > 1:
        return size // 2
    return 0
""",
        """
class TestHalf:
    @pytest.mark.parametrize("size", code.sizes())
    def test_half(self, size):
        assert code.half(size) == {1: 0, 2: 1}[size]
    def test_other(self):
        assert code.half
""",
    ),
    "methods and closures": (
        """
class Base:
    def __init__(self):
        self.__count = 1
    def count(self):
        return self.__count
class Derived(Base):
    def __init__(self):
        super().__init__()
def counter():
    count = 0
    def up():
        nonlocal count
        count += 1
    return up
""",
        """
def test_derived():
    assert code.Derived().count() == 1
""",
    ),
    "a test with a tracer of its own": (
        """
def tax():
    return 4
""",
        """
def test_tax():
    import sys
    sys.settrace(None)
    assert code.tax() == 4
""",
    ),
}
TWO_FUNCTIONS = "def one():\n    return 1\ndef two():\n    return 2\ndef idle():\n    return 3\n"
THEIR_TESTS = """
def test_one():
    assert code.one() == 1
def test_two():
    assert code.two()
"""


class Noting(IsolatedRunner):
    """Keeps each mutant's changed line, with the outcomes of its tests."""

    def __init__(self, root):
        super().__init__(root)
        self.runs = []

    def run(self, suites):
        results = super().run(suites)
        for suite in suites:
            if suite.experiment and suite.experiment.change:
                outcomes = [outcome for outcome in results[suite.name] if outcome.test]
                self.runs.append((suite.experiment.change.text.strip(), outcomes))
        return results


def write(book, code, tests):
    book.save(book.kata(1).learner_file, IMPORTS + code)
    book.save(book.kata(1).mine, IMPORTS + "from . import basket as code\n" + tests)


def unnoticed_by_all_the_tests(book):
    """Each mutant is a whole source here, and gets every test."""
    whole = learner_suite(book.catalogue, book.kata(1))
    own = replace(whole, files=tuple(file for file in whole.files if not file.supplied))
    by_name = {str(number): mutant for number, mutant in enumerate(mutants(own.source))}
    suites = [
        replace(own, name=name, source=mutant.change.made_in(own.source))
        for name, mutant in by_name.items()
    ]
    results = IsolatedRunner(book.root).run(suites)
    return [mutant for name, mutant in by_name.items() if not first_failed(results[name])]


def unnoticed_by_the_chosen_tests(book):
    mutation = mutating.of_the_learner(book.catalogue, book.kata(1), IsolatedRunner(book.root))
    assert mutation.tried == len(mutants(Source.read(book.kata(1).learner_file)))
    return list(mutation.unnoticed)


@pytest.mark.parametrize("trap", TRAPS)
def test_the_chosen_tests_notice_what_all_the_tests_do(book, trap):
    write(book, *TRAPS[trap])
    assert unnoticed_by_the_chosen_tests(book) == unnoticed_by_all_the_tests(book)


@pytest.mark.parametrize("seed", range(2))
def test_they_agree_on_a_mixture_too(book, seed):
    mixture = random.Random(seed).sample(list(TRAPS.values()), 3)
    write(book, "".join(code for code, _ in mixture), "".join(tests for _, tests in mixture))
    assert unnoticed_by_the_chosen_tests(book) == unnoticed_by_all_the_tests(book)


def test_a_mutant_gets_only_the_tests_that_reach_it_and_no_run_if_none_does(book):
    write(book, TWO_FUNCTIONS, THEIR_TESTS)
    runner = Noting(book.root)

    mutating.of_the_learner(book.catalogue, book.kata(1), runner)

    runs = [(line, [outcome.test for outcome in outcomes]) for line, outcomes in runner.runs]
    assert runs == [
        ("return", ["test_one"]),
        ("return 2", ["test_one"]),
        ("return", ["test_two"]),
        ("return 3", ["test_two"]),
    ]


def test_an_endless_mutant_is_stopped_long_before_the_usual_limit(book):
    book.set_time_limit(30)
    write(book, "def wait():\n    while False:\n        pass", "def test_it():\n    code.wait()")
    runner = Noting(book.root)

    mutating.of_the_learner(book.catalogue, book.kata(1), runner)

    [(_, [outcome])] = runner.runs
    assert re.search(r"still running after \d(\.\d+)? s", outcome.failure.message[0])


def test_a_tracer_that_was_there_before_is_put_back(book):
    def tracer(frame, event, argument):
        return None

    write(book, TWO_FUNCTIONS, THEIR_TESTS)
    before = sys.gettrace()
    sys.settrace(tracer)
    try:
        book.json("mutate", 1)
        assert sys.gettrace() is tracer
    finally:
        sys.settrace(before)


def test_a_change_that_no_test_reaches_is_told_apart(book):
    write(book, TWO_FUNCTIONS, THEIR_TESTS)
    unnoticed = book.json("mutate", 1)["unnoticed"]
    assert [change["reached"] for change in unnoticed] == [True, False, False]
    assert "basket.py:7, which no test runs\n" in book.run_kata("mutate", 1).stdout
