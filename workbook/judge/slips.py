"""Finds tests of the learner's that pytest passes, or passes over, without checking anything."""

import ast
import functools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from workbook.course.kata import Kata
from workbook.course.own_files import files_in, is_a_test_file
from workbook.run.source import Source

Kind = Literal[
    "file_name",
    "class_name",
    "not_named_test",
    "same_name",
    "nested",
    "other_kata",
    "uncalled",
    "returned",
    "no_assert",
    "checks_nothing",
    "tuple",
    "comma",
]


@dataclass(frozen=True)
class Slip:
    kind: Kind
    path: Path
    line: int
    name: str


def slips(kata: Kata) -> list[Slip]:
    own = (
        it for it in files_in(kata.folder) if it not in (*kata.supplied_paths, kata.learner_file)
    )
    return [slip for path in own if path.suffix == ".py" for slip in slips_in(Source.read(path))]


@functools.lru_cache(maxsize=16)
def slips_in(source: Source) -> Sequence[Slip]:
    try:
        module = ast.parse(source.text or "")
    except (SyntaxError, ValueError):
        return []
    if is_a_test_file(source.path):
        found = [*_never_run(module), *_in_scope(module)]
    else:
        found = [("file_name", it, source.path.name) for it in _tests(module)[:1]]
    return [Slip(kind, source.path, node.lineno, name) for kind, node, name in found]


Finding = tuple[Kind, ast.stmt, str]


def _never_run(module: ast.Module) -> Iterator[Finding]:
    used = {node.id for node in ast.walk(module) if isinstance(node, ast.Name)}
    for node in module.body:
        if isinstance(node, ast.ImportFrom) and re.search(
            r"k\d+_\w+\.test_mine", node.module or ""
        ):
            yield "other_kata", node, ""
        if not isinstance(node, ast.FunctionDef | ast.ClassDef) or node.name in used:
            continue
        if isinstance(node, ast.ClassDef):
            if _tests(node) and not (node.name.startswith("Test") or node.bases):
                yield "class_name", node, node.name
        elif not (node.name.startswith("test") or "fixture" in ast.unparse(node).split("def ")[0]):
            asserts = any(isinstance(it, ast.Assert) for it in ast.walk(node))
            if asserts and not node.name.startswith(("setup", "teardown")):
                yield "not_named_test", node, node.name


def _in_scope(scope: ast.Module | ast.ClassDef) -> Iterator[Finding]:
    names = set()
    for test in _tests(scope):
        if test.name in names:
            yield "same_name", test, test.name
        names.add(test.name)
        found = [(kind, it, test.name) for it in _statements(test) if (kind := _slip_at(it))]
        yield from found
        if not (found or _may_check(test)):
            yield "checks_nothing", test, test.name
    for node in scope.body:
        if isinstance(node, ast.ClassDef):
            yield from _in_scope(node)


def _slip_at(statement: ast.stmt) -> Kind | None:
    match statement:
        case ast.FunctionDef(name=name) if name.startswith("test"):
            return "nested"
        case ast.Return(value=ast.expr()):
            return "returned"
        case ast.Expr(ast.Compare()):
            return "no_assert"
        case ast.Expr(ast.Attribute(attr=name)) if name.startswith("assert"):
            return "uncalled"
        case ast.Assert(test=ast.Tuple()):
            return "tuple"
        case ast.Assert(ast.Attribute() | ast.Name(), ast.Constant(int() | float()) | ast.List()):
            return "comma"
    return None


def _may_check(test: ast.FunctionDef) -> bool:
    """Not if all it does is to build objects and run a loop."""
    called = [ast.unparse(it.func) for it in ast.walk(test) if isinstance(it, ast.Call)]
    helped = not all(re.fullmatch(r"[A-Z]\w*|.*\.run", name) for name in called)
    checks = any(isinstance(it, ast.Assert | ast.Raise) for it in ast.walk(test))
    return helped or checks or bool(test.decorator_list)


def _tests(scope: ast.Module | ast.ClassDef) -> list[ast.FunctionDef]:
    return [it for it in scope.body if isinstance(it, ast.FunctionDef) and it.name[:4] == "test"]


def _statements(node: ast.AST) -> Iterator[ast.stmt]:
    """At any depth, but not those of an inner function or class."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.stmt):
            yield child
        if not isinstance(child, ast.FunctionDef | ast.ClassDef):
            yield from _statements(child)
