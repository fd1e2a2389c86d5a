"""The modules that a learner has added to a kata's folder."""

import ast
import re
from collections.abc import Iterable
from pathlib import Path

from workbook.course.dependencies import read_with_dependencies
from workbook.course.kata import Kata
from workbook.course.own_files import files_in, is_a_test_file
from workbook.learner.findings import function_of
from workbook.learner.store import modified
from workbook.run.results import Outcome
from workbook.run.source import Source

HELPERS_NAME = re.compile(
    r"(^|[/_])(tests?|testing|helpers?|support|doubles?|fakes?|stubs?|mocks?|spy|spies|fixtures?"
    r"|builders?|scenarios?|strategies)($|[/_])"
)
HELPERS_IMPORT = re.compile(
    r"^\s*(from|import) (pytest|unittest|hypothesis|approvaltests|katas\.doubles)\b", re.MULTILINE
)


def own_modules(kata: Kata) -> list[Path]:
    """The added modules, at any depth, that hold code which the kata's file or a test imports."""
    added = added_modules(kata)
    if not added:
        return []
    by_the_code = imported_by(kata, [kata.learner_file])
    by_the_tests = imported_by(kata, filter(is_a_test_file, files_in(kata.folder)))
    return [
        path
        for path in added
        if path in by_the_code or (path in by_the_tests and not helps_the_tests(kata, path))
    ]


def is_code(kata: Kata, path: Path) -> bool:
    """Whether that file holds the learner's code, and not tests or their helpers."""
    return path == kata.learner_file or (not is_a_test_file(path) and path in own_modules(kata))


def added_modules(kata: Kata) -> list[Path]:
    """The learner's modules other than the kata's file and the tests, unless they are empty."""
    given = {kata.learner_file, *kata.supplied_paths}
    return [
        path
        for path in files_in(kata.folder)
        if path.suffix == ".py"
        and path not in given
        and path.name != "conftest.py"
        and not is_a_test_file(path)
        and (Source.read(path).text or "").strip()
    ]


def imported_by(kata: Kata, paths: Iterable[Path]) -> set[Path]:
    """These files, and those of the workbook that they import, directly or not."""
    return set(read_with_dependencies(kata.root, paths, swapped=""))


def helps_the_tests(kata: Kata, path: Path) -> bool:
    """A guess, from its name and its imports, for a module that the kata's file does not import."""
    name = path.relative_to(kata.folder).with_suffix("").as_posix()
    return bool(HELPERS_NAME.search(name) or HELPERS_IMPORT.search(Source.read(path).text or ""))


def code_to_edit(kata: Kata, failed: Outcome | None) -> Path:
    """The file of code in which the error arose, or else the last saved of those that it tests."""
    modules = own_modules(kata)
    if not modules:
        return kata.first_file
    code = [kata.first_file, *modules]
    if failed and failed.failure:
        if failed.failure.path in code and failed.failure.line:
            return failed.failure.path
        if failed.file.path.is_relative_to(kata.folder):
            tested = imported_by(kata, [failed.file.path, kata.folder / "conftest.py"])
            code = [path for path in code if path in tested] or code
    return max(code, key=modified)


def uses_own_module(kata: Kata, path: Path, test: str) -> bool:
    """Whether that test of that file uses an added module, even through a helper or fixture."""
    source = Source.read(path)
    if not source.parses:
        return False
    tests = ast.parse(source.text or "")
    imported = _imported_from_added_modules(kata, tests)
    function_or_class = function_of(test).partition("::")[0]
    return function_or_class in _with_all_that_uses_them(imported, tests)


def _imported_from_added_modules(kata: Kata, tests: ast.Module) -> set[str]:
    given = (kata.file, kata.mine.name, *kata.edit, *kata.supplied)
    added = {path.stem for path in kata.folder.glob("*") if path.name not in given}
    names = set()
    for statement in tests.body:
        if not isinstance(statement, ast.ImportFrom):
            continue
        for alias in statement.names:
            module = statement.module or alias.name  # `from . import ledger` has only the name
            if added.intersection(module.split(".")):
                names.add(alias.asname or alias.name)
    return names


def _with_all_that_uses_them(names: set[str], module: ast.Module) -> set[str]:
    """These names, the functions and classes that use them, those that use these, and so on."""
    users = set()
    for node in module.body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and names & _names_in(node):
            users.add(node.name)
    if users <= names:
        return names
    return _with_all_that_uses_them(names | users, module)


def _names_in(definition: ast.AST) -> set[str]:
    """Arguments count too, since that is how a test names a fixture."""
    names = set()
    for node in ast.walk(definition):
        if isinstance(node, ast.Name):
            names.add(node.id)
        elif isinstance(node, ast.arg):
            names.add(node.arg)
    return names
