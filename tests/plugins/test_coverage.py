"""--cov gives true figures for the learner's file. Coverage needs a process of its own."""

import re
import shutil

import pytest

from tests.plugins.using import assert_done, needs
from tests.workbooks import ROOT

pytestmark = [needs("pytest_cov"), pytest.mark.slow]

WITH_AN_UNTESTED_LINE = """

def untested():
    return 1
"""


@pytest.fixture
def graded(book):
    """A grade also runs the tests on bugs and on the solution, and none of that may count."""
    shutil.copyfile(ROOT / "pyproject.toml", book.root / "pyproject.toml")
    book.answer(3)
    book.save(book.kata(3).learner_file, book.kata(3).solution.text + WITH_AN_UNTESTED_LINE)
    return book


@pytest.mark.parametrize(
    "options",
    [
        "--cov",
        "--cov=katas",
        "--cov=katas.k03_print_a_receipt",
        "--cov=katas.k03_print_a_receipt.receipt",
        "--cov=katas -n 2",
    ],
)
def test_the_line_that_no_test_runs_is_named(graded, options):
    kata = graded.kata(3)
    result = graded.run("pytest", kata.folder, "--cov-report=term-missing", *options.split())
    assert_done(result)
    assert re.search(rf"katas.{kata.name}.receipt\.py +6 +1 +83% +8\n", result.stdout), (
        result.stdout
    )
    assert not re.search(r"(solutions|workbook)\S*\.py", result.stdout), result.stdout
    assert "warning" not in result.stdout.lower()


def test_too_little_coverage_fails_the_run_and_the_screen_says_why(graded):
    result = graded.run("pytest", graded.kata(3).folder, "--cov=katas", "--cov-fail-under=100")
    assert result.returncode == 1
    assert "a plugin has failed this run" in result.stdout
