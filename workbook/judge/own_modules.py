"""The modules that a learner has added to a kata's folder."""

import ast
from pathlib import Path

from workbook.course.dependencies import read_with_dependencies
from workbook.course.kata import Kata
from workbook.learner.findings import function_of
from workbook.learner.store import modified
from workbook.run.source import Source


def own_modules(kata: Kata) -> list[Path]:
    """The added modules that the kata's file imports, directly or not."""
    given = {kata.learner_file, kata.mine, kata.folder / "__init__.py", *kata.supplied_paths}
    added = set(kata.folder.glob("*.py")) - given
    if not added:
        return []
    imported = read_with_dependencies(kata.root, [kata.learner_file], swapped="")
    return sorted(path for path in added if path in imported)


def last_saved_code(kata: Kata) -> Path:
    """Of the files that hold the learner's code, the one that they saved last."""
    return max([kata.first_file, *own_modules(kata)], key=modified)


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
