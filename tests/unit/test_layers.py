"""Imports run one way, and the files that a learner takes home stand alone."""

import ast
import graphlib
import sys
from functools import cache

import pytest

from tests.workbooks import ROOT

FRONT_ENDS = ["cli", "plain_pytest", "browser", "site", "room"]
WITHOUT_PYTEST = ["text", "judge", "learner", "course", "run"]
# A module may import from its own room, and from those after it.
ROOMS = ["__main__", *FRONT_ENDS, "markup", "app", "sending", "gameloop", "plugin", *WITHOUT_PYTEST]
TERMINAL_LIBRARIES = {"rich", "click", "prompt_toolkit"}


@cache
def imported_names(path):
    names = []
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.level == 0:
            names += [f"{node.module}.{alias.name}" for alias in node.names]
    return names


def packages_imported_by(pattern):
    packages = set()
    for path in ROOT.glob(pattern):
        packages.update(name.split(".")[0] for name in imported_names(path))
    assert packages
    return packages


def room_of(module):
    return module.split(".")[1]


@pytest.fixture(scope="module")
def imports_by_module():
    """Each module of the workbook, with those of the workbook that it imports."""
    paths = {}
    for path in [*ROOT.glob("workbook/*.py"), *ROOT.glob("workbook/*/**/*.py")]:
        if path.stem != "__init__":
            paths[".".join(path.relative_to(ROOT).with_suffix("").parts)] = path
    imports = {}
    for module, path in paths.items():
        # A name is either a module, or something in one.
        names = imported_names(path)
        parents = [name.rpartition(".")[0] for name in names]
        imports[module] = paths.keys() & {*names, *parents}
    return imports


@pytest.fixture(scope="module")
def imports_between_rooms(imports_by_module):
    pairs = set()
    for module, imported in imports_by_module.items():
        pairs.update((room_of(module), room_of(other)) for other in imported)
    return {(importer, imported) for importer, imported in pairs if importer != imported}


def test_imports_run_downward(imports_between_rooms):
    for importer, imported in imports_between_rooms:
        assert ROOMS.index(importer) < ROOMS.index(imported), f"{importer} imports {imported}"


def test_no_front_end_imports_another_but_to_start_the_site_or_the_room(imports_between_rooms):
    among_front_ends = {pair for pair in imports_between_rooms if set(pair) <= set(FRONT_ENDS)}
    assert among_front_ends <= {("cli", "site"), ("cli", "room")}


def test_no_imports_go_round_in_a_circle(imports_by_module):
    order = graphlib.TopologicalSorter(imports_by_module).static_order()  # a circle raises
    assert set(order) == set(imports_by_module)


@pytest.mark.parametrize("room", ROOMS[ROOMS.index("cli") + 1 :])
def test_only_the_kata_command_uses_the_terminals_libraries(room):
    assert packages_imported_by(f"workbook/{room}/**/*.py").isdisjoint(TERMINAL_LIBRARIES)


@pytest.mark.parametrize("room", WITHOUT_PYTEST)
def test_below_the_plugin_there_is_no_pytest(room):
    assert packages_imported_by(f"workbook/{room}/**/*.py").isdisjoint({"pytest", "_pytest"})


@pytest.mark.parametrize("room", [room for room in ROOMS[1:] if room != "gameloop"])
def test_only_gameloop_imports_our_katas_or_their_solutions(room):
    assert packages_imported_by(f"workbook/{room}/**/*.py").isdisjoint({"katas", "solutions"})


@pytest.mark.parametrize("pattern", ["solutions/**/*.py", "notebooks/*.py", "katas/doubles.py"])
def test_the_course_never_imports_the_workbook(pattern):
    assert "workbook" not in packages_imported_by(pattern)


def test_each_loop_needs_only_the_standard_library():
    assert packages_imported_by("solutions/**/game_loop.py") <= sys.stdlib_module_names
