"""Whether a learner's test is about a module that they have added to the kata's folder."""

import ast

from workbook.course.kata import Kata
from workbook.run.source import Source


def uses_own_module(kata: Kata, test: str) -> bool:
    """Itself, or through a helper or a fixture of its file."""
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
