"""The modules that a learner has added to a kata's folder."""

import ast
from pathlib import Path

from workbook.course.dependencies import read_with_dependencies
from workbook.course.kata import Kata
from workbook.learner.current import modified
from workbook.run.source import Source


def own_modules(kata: Kata) -> list[Path]:
    """Those that the kata's file imports, at first hand or not. A test's helper is none."""
    ours = {kata.learner_file, kata.mine, kata.folder / "__init__.py", *kata.supplied_paths}
    added = set(kata.folder.glob("*.py")) - ours
    imported = read_with_dependencies(kata.root, [kata.learner_file], swapped="") if added else {}
    return sorted(added & imported.keys())


def file_in_hand(kata: Kata) -> Path:
    """Of the files that hold the learner's code, the one that they saved last."""
    return max([kata.first_file, *own_modules(kata)], key=modified)


def uses_own_module(kata: Kata, test: str) -> bool:
    """Whether that test of theirs does: itself, or through a helper or a fixture of its file."""
    source = Source.read(kata.mine)
    body = ast.parse(source.text or "").body if source.parses else []
    expected = (kata.file, kata.mine.name, *kata.edit, *kata.supplied)
    modules = {it.stem for it in kata.folder.glob("*") if it.name not in expected}
    own = {
        alias.asname or alias.name
        for node in body
        if isinstance(node, ast.ImportFrom)
        for alias in node.names
        if modules & {*(node.module or alias.name).split(".")}
    }
    defined = [node for node in body if isinstance(node, ast.FunctionDef | ast.ClassDef)]
    while users := {it.name for it in defined if own & _names(it)} - own:
        own |= users
    return test.partition("[")[0].partition("::")[0] in own


def _names(definition: ast.AST) -> set[str]:
    return {getattr(it, "id", None) or getattr(it, "arg", "") for it in ast.walk(definition)}
