"""A program's tests may start it by its path, and must find the mutant there too."""

import pytest

from tests.workbooks import real_workbook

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
