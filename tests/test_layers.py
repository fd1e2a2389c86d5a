"""Imports run one way, and the files that a learner takes home stand alone."""

import ast
import sys

import pytest

from tests.workbooks import ROOT

# A module may import from its own layer and from those below it.
LAYERS = [
    {"__main__", "commands", "plugin", "keys", "guard", "explain", "saves"},
    {"screen"},
    {"judge", "files", "cache"},
    {"report", "deciding", "advising", "grading", "tracing", "current", "suites"},
    {"runner", "store", "catalogue", "kata", "variants", "template", "loading", "shell"},
    {"results", "source", "errors", "__init__"},
]


def imports(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def depth(name):
    return next(number for number, layer in enumerate(LAYERS) if name in layer)


def test_no_module_of_the_workbook_imports_from_a_layer_above_it():
    upward = [
        (path.name, name)
        for path in (ROOT / "workbook").rglob("*.py")
        for name in imports(path)
        if name.startswith("workbook.")
        and depth(name.split(".")[1]) < depth(path.relative_to(ROOT).with_suffix("").parts[1])
    ]
    assert upward == []


@pytest.mark.parametrize("pattern", ["solutions/**/*.py", "notebooks/*.py", "katas/doubles.py"])
def test_the_course_never_imports_the_workbook(pattern):
    packages = {name.split(".")[0] for path in ROOT.glob(pattern) for name in imports(path)}
    assert packages
    assert "workbook" not in packages


def test_each_loop_needs_only_the_standard_library():
    loops = ROOT.glob("solutions/**/game_loop.py")
    packages = {name.split(".")[0] for path in loops for name in imports(path)}
    assert packages
    assert packages <= sys.stdlib_module_names
