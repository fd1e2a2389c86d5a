"""No option of pytest's or of a plugin's gives a false verdict."""

import pytest

from tests.baskets import FIRST_PRICE_ONLY, ONE_PRICE_TEST, TWO_PRICES_TEST
from tests.plugins.using import add_options, assert_done, caught, each_front_end, needs, says_done

NOTES_THE_ORDER = """
seen = []

@pytest.mark.parametrize("number", range(8))
def test_it(number):
    seen.append(number)
    assert seen == list(range(number + 1))
"""
FAILS_ONCE = """
tries = []

@pytest.mark.flaky(reruns=2)
def test_it():
    tries.append(1)
    assert len(tries) > 1
"""


@needs("pytest_randomly")
@each_front_end
def test_the_tests_keep_their_order(book, check):
    book.solve(1)
    book.write_tests(1, "import pytest" + NOTES_THE_ORDER)
    assert_done(check(book))


@needs("pytest_randomly")
def test_a_seed_shuffles_them_and_then_there_is_no_verdict(book):
    book.solve(1)
    book.write_tests(1, "import pytest" + NOTES_THE_ORDER)
    result = book.run_pytest("--current", "--randomly-seed=1")
    assert result.returncode == 1
    assert "shuffled, so it has no verdict" in result.stdout
    assert book.kept_verdicts(1) == []


@each_front_end
def test_the_files_keep_their_order_whatever_a_plugin_does(book, check):
    reverses = "def pytest_collection_modifyitems(items):\n    items.reverse()"
    book.save(book.root / "reversing.py", reverses)
    add_options(book, "-p reversing")
    book.write_tests(1, TWO_PRICES_TEST)
    check(book)
    assert book.json("review", 1)["runs"][-1]["test"] == "test_two_prices"


@pytest.mark.parametrize(
    "options",
    [
        "--lf",
        "-k nothing",
        "--deselect katas",
        pytest.param("--randomly-seed=last", marks=needs("pytest_randomly")),
        pytest.param("--cov=katas --cov-fail-under=100", marks=needs("pytest_cov")),
    ],
)
def test_kata_runs_every_test_whatever_pytest_ini_selects(book, options):
    add_options(book, options)
    book.solve(1)
    book.write_tests(1, TWO_PRICES_TEST)
    assert_done(book.run_kata("check"))
    assert caught(book, 1) == ["first_price_only"]
    assert not (book.root / ".coverage").exists()


def test_running_only_the_last_failures_is_never_green(book):
    """--lf does not even open the file of the earlier kata's tests, which now fail."""
    book.solve(2)
    book.write_tests(2, "def test_it():\n    assert total([]) == 1")
    book.run_pytest(book.kata(2).folder)
    book.solve(2, "sum(prices)", "sum(prices) or 1")
    result = book.run_pytest(book.kata(2).folder, "--lf")
    assert "PARTLY RUN" in result.stdout


def test_running_only_the_last_failures_is_not_green_if_every_file_of_the_kata_had_one(book):
    book.write_tests(2, "def test_it():\n    assert total([]) == 1")
    book.save(book.kata(2).learner_file, "def total(prices):\n    return sum(prices)")
    book.run_pytest(book.kata(2).folder)
    book.save(book.kata(2).learner_file, book.kata(2).solution.text.replace(")\n", ") or 1\n", 1))
    assert not says_done(book.run_pytest(book.kata(2).folder, "--lf"))


@needs("pytest_rerunfailures")
@each_front_end
def test_a_test_that_fails_once_has_failed(book, check):
    book.solve(1)
    book.write_tests(1, "import pytest" + FAILS_ONCE)
    result = check(book)
    assert "RED" in result.stdout
    assert result.returncode == 1


@needs("pytest_rerunfailures")
def test_a_test_that_is_run_again_counts_once(book):
    add_options(book, "--reruns 2")
    book.save(book.kata(1).learner_file, FIRST_PRICE_ONLY)
    book.write_tests(1, ONE_PRICE_TEST)
    assert "(3 of 4 pass)" in book.run_kata("check").stdout


def test_a_green_kata_says_so_if_a_plugin_has_failed_the_run(book):
    fails = "def pytest_sessionfinish(session):\n    session.exitstatus = 1"
    book.save(book.root / "strict.py", fails)
    book.solve(1)
    result = book.run_pytest("--current", "-p", "strict")
    assert result.returncode == 1
    assert "a plugin has failed this run" in result.stdout
