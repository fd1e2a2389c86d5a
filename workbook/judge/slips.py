"""Finds slips: tests of the learner's that pytest never runs, or that check nothing."""

import ast
import functools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from workbook.course.kata import Kata
from workbook.course.own_files import files_in, is_a_test_file
from workbook.run.source import Source

# text/guesses.py has the sentence for each.
Kind = Literal[
    "file_name",
    "in_the_code",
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
Scope = ast.Module | ast.ClassDef

ANOTHER_KATAS_TESTS = re.compile(r"k\d+_\w+\.test_mine")
CLASS_NAME = re.compile(r"[A-Z]\w*")


@dataclass(frozen=True)
class Slip:
    kind: Kind
    path: Path
    line: int
    name: str  # of the test, class or file that it is about


def find_slips(kata: Kata) -> list[Slip]:
    """The slips in every file that the learner may have written tests in."""
    about_a_loop = kata.trace or kata.play == "loop"
    slips: list[Slip] = []
    for path in files_in(kata.folder):
        if path.suffix == ".py" and path != kata.learner_file and path not in kata.supplied_paths:
            slips += slips_in(Source.read(path), about_a_loop=about_a_loop)
    return slips + _tests_in_the_code(kata)


def _tests_in_the_code(kata: Kata) -> list[Slip]:
    code = Source.read(kata.learner_file)
    if "def test_" not in (code.text or ""):  # which saves parsing it
        return []
    return [
        replace(slip, kind="in_the_code") for slip in slips_in(code) if slip.kind == "file_name"
    ]


@functools.lru_cache(maxsize=16)
def slips_in(source: Source, *, about_a_loop: bool = False) -> Sequence[Slip]:
    """The slips in one file. With `about_a_loop`, a call of `run()` does not count as a check."""
    try:
        module = ast.parse(source.text or "")
    except (SyntaxError, ValueError):
        return []
    path = source.path
    if is_a_test_file(path):
        return [*_slips_at_the_top(path, module), *_slips_in_tests(path, module, about_a_loop)]
    tests = _tests_in(module)
    if tests:
        return [Slip("file_name", path, tests[0].lineno, path.name)]
    return []


def _slips_at_the_top(path: Path, module: ast.Module) -> Iterator[Slip]:
    """Imports of another kata's tests, and functions and classes that nothing will ever call."""
    used = {node.id for node in ast.walk(module) if isinstance(node, ast.Name)}
    for node in module.body:
        match node:
            case ast.ImportFrom(module=str(name)) if ANOTHER_KATAS_TESTS.search(name):
                yield Slip("other_kata", path, node.lineno, "")
            case ast.ClassDef(name) if name not in used and _is_a_misnamed_class(node):
                yield Slip("class_name", path, node.lineno, name)
            case ast.FunctionDef(name) if name not in used and _is_a_misnamed_test(node):
                yield Slip("not_named_test", path, node.lineno, name)


def _is_a_misnamed_class(definition: ast.ClassDef) -> bool:
    # One with a base class may be a unittest.TestCase, which runs under any name.
    if definition.name.startswith("Test") or definition.bases:
        return False
    return bool(_tests_in(definition))


def _is_a_misnamed_test(function: ast.FunctionDef) -> bool:
    if function.name.startswith(("test", "setup", "teardown")):
        return False
    if any("fixture" in ast.unparse(decorator) for decorator in function.decorator_list):
        return False
    return any(isinstance(node, ast.Assert) for node in ast.walk(function))


def _slips_in_tests(path: Path, scope: Scope, about_a_loop: bool) -> Iterator[Slip]:
    earlier_names = set()
    for test in _tests_in(scope):
        if test.name in earlier_names:
            yield Slip("same_name", path, test.lineno, test.name)
        earlier_names.add(test.name)

        slips = list(_slips_in_statements(path, test))
        yield from slips
        if not slips and not _may_check_something(test, about_a_loop):
            yield Slip("checks_nothing", path, test.lineno, test.name)

    for node in scope.body:
        if isinstance(node, ast.ClassDef):
            yield from _slips_in_tests(path, node, about_a_loop)


def _slips_in_statements(path: Path, test: ast.FunctionDef) -> Iterator[Slip]:
    for statement in _statements_in(test):
        kind = _kind_of_slip(statement)
        if kind:
            yield Slip(kind, path, statement.lineno, test.name)


def _kind_of_slip(statement: ast.stmt) -> Kind | None:
    match statement:
        case ast.FunctionDef(name=name) if name.startswith("test"):
            return "nested"
        case ast.Return(value=ast.expr()):  # return total == 2
            return "returned"
        case ast.Expr(ast.Compare()):  # total == 2
            return "no_assert"
        case ast.Expr(ast.Attribute(attr=name)) if name.startswith("assert"):  # mock.assert_called
            return "uncalled"
        case ast.Assert(test=ast.Tuple()):  # assert (total == 2, "why")
            return "tuple"
        case ast.Assert(ast.Attribute() | ast.Name(), ast.Constant(int() | float()) | ast.List()):
            return "comma"  # assert total, 2
    return None


def _may_check_something(test: ast.FunctionDef, about_a_loop: bool) -> bool:
    """Whether it asserts or raises, or has a decorator or calls a helper that might do so."""
    if test.decorator_list:
        return True
    for node in ast.walk(test):
        if isinstance(node, ast.Assert | ast.Raise):
            return True
        if isinstance(node, ast.Call) and _may_be_a_helper(ast.unparse(node.func), about_a_loop):
            return True
    return False


def _may_be_a_helper(called: str, about_a_loop: bool) -> bool:
    if about_a_loop and called.endswith(".run"):
        return False
    return not CLASS_NAME.fullmatch(called)


def _tests_in(scope: Scope) -> list[ast.FunctionDef]:
    functions = [node for node in scope.body if isinstance(node, ast.FunctionDef)]
    return [function for function in functions if function.name.startswith("test")]


def _statements_in(node: ast.AST) -> Iterator[ast.stmt]:
    """The statements at any depth, except those inside an inner function or class."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.stmt):
            yield child
        if not isinstance(child, ast.FunctionDef | ast.ClassDef):
            yield from _statements_in(child)
