"""A program's tests may start it by its path, and must find the mutant there too."""

import pytest

from tests.workbooks import real_workbook
from workbook.course.suites import suite_of
from workbook.plugin.mutant_imports import Importer

RULES = """\
def points():
    spare = 1
    return 10

if __name__ == "__main__":
    print(points())
"""
TEST = """\
import pathlib, runpy, subprocess, sys
RULES = str(pathlib.Path(__file__).parent / "engine" / "rules.py")

def test_points():
    assert {}
"""


@pytest.mark.parametrize(
    "check",
    [
        "runpy.run_path(RULES)['points']() == 10",
        "int(subprocess.check_output([sys.executable, '-S', RULES])) == 10",
    ],
    ids=["in this process", "in another"],
)
def test_a_module_that_is_started_by_its_path_is_changed(tmp_path, check):
    book = real_workbook(tmp_path)
    kata = book.kata(20)
    book.save(kata.learner_file, "from .engine import rules")
    book.save(kata.folder / "engine" / "rules.py", RULES)
    book.save(kata.mine, TEST.format(check))

    mutation = book.json("mutate", 20)

    assert mutation["tried"] == 4
    assert [change["after"] for change in mutation["unnoticed"]] == ["pass", "spare = 2"]
    assert mutation["left_out"] == []


def test_the_copy_of_a_solution_that_a_test_starts_counts_as_the_solution(tmp_path):
    kata = real_workbook(tmp_path).kata(20)
    importer = Importer(suite_of(kata, kata.name, kata.solution, []))
    importer.add_stage(tmp_path / "stage")
    assert importer.real_path(str(tmp_path / "stage" / "snake.py")) == kata.solution_file
    assert importer.real_path(str(tmp_path / "stage" / "arcade.py")) == kata.folder / "arcade.py"
