"""The example of docs/monday.md, in a repository that has nothing of the workbook."""

import re
import sys
from textwrap import dedent

import pytest

from tests.plugins.using import needs
from tests.processes import run
from tests.workbooks import ROOT

pytestmark = [needs("time_machine"), needs("pytest_cov")]

PAGE = (ROOT / "docs" / "monday.md").read_text(encoding="utf-8")


def example_with(words):
    blocks = re.findall(r"```\w+\n(.*?)```", PAGE, re.DOTALL)
    return next(dedent(block) for block in blocks if words in block)


@pytest.fixture
def repository(tmp_path):
    (tmp_path / "tests").mkdir()
    (tmp_path / "pytest.ini").write_text(example_with("[pytest]"))
    (tmp_path / "shop.py").write_text(example_with("def total("))
    (tmp_path / "tests" / "test_shop.py").write_text(example_with("def test_monday"))
    return tmp_path


def test_the_first_test_fails_as_the_page_says(repository):
    result = run([sys.executable, "-m", "pytest"], repository)
    [failure] = re.findall(r"The failure says `(.+?)`", PAGE)
    assert failure in result.stdout


def test_once_it_is_pinned_coverage_shows_the_branch_that_no_test_takes(repository):
    test = repository / "tests" / "test_shop.py"
    test.write_text(test.read_text().replace("== 0", "== 229"))
    [options] = re.findall(r"uv run pytest (--cov.+)", PAGE)
    result = run([sys.executable, "-m", "pytest", *options.split()], repository)
    assert result.returncode == 0, result.stdout
    assert "6->8" in result.stdout
