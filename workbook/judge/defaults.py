"""Default arguments that one kata teaches and a later kata changes, such as `step_ms=16`.

A test that relies on one is right until that later kata.
"""

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from workbook.course.kata import Kata
from workbook.course.suites import graded_files
from workbook.learner.findings import function_of
from workbook.run.results import Outcome
from workbook.run.source import Source


@dataclass(frozen=True)
class Default:
    """The default of one parameter of a class's `__init__`."""

    owner: str
    parameter: str
    position: int  # among the arguments of a call
    value: str  # as it is written


def with_the_defaults_of(kata: Kata, finished: Source) -> Source | None:
    """The finished code with the defaults of this kata's solution.

    None, which saves a trial, unless a test of the learner's relies on one that has changed.
    """
    calls = [call for path in graded_files(kata) for call in _calls_in(_parsed(Source.read(path)))]
    left_out = [
        default
        for default, _, _ in _defaults_in(_parsed(kata.solution))
        if any(_leaves_out(default, call) for call in calls)
    ]
    if not left_out:
        return None
    later = _module_behind(finished, kata.root)
    changed = [old for old in _changed_defaults(kata.solution, later) if old in left_out]
    if not changed:
        return None
    tree = _parsed(later)
    for default, arguments, index in _defaults_in(tree):
        for old in changed:
            if (old.owner, old.parameter) == (default.owner, default.parameter):
                arguments.defaults[index] = ast.parse(old.value, mode="eval").body
    return Source(later.path, ast.unparse(tree))


def old_default_in(failed: Outcome, kata: Kata) -> Default | None:
    """A default that this test from an earlier kata relies on, and that has changed since."""
    if failed.file.supplied or not failed.file.earlier or failed.failure is None:
        return None
    if failed.failure.verdict != "red" or failed.failure.guess:
        return None
    earlier_solution = kata.solution_folder.with_name(failed.file.path.parent.name)
    written_for = Source.read(earlier_solution / kata.file)
    for default in _changed_defaults(written_for, kata.solution):
        if any(_leaves_out(default, call) for call in _calls_made_by(failed)):
            return default
    return None


def _module_behind(finished: Source, root: Path) -> Source:
    """The finished code may only import its names from one of the solutions."""
    for statement in _parsed(finished).body:
        match statement:
            case ast.ImportFrom(module=str(module)) if module.startswith("solutions."):
                return Source.read(root.joinpath(*module.split(".")).with_suffix(".py"))
    return finished


def _changed_defaults(earlier: Source, later: Source) -> list[Default]:
    """As the earlier code has them. Only plain values, which mean the same in any module."""
    later_values = {
        (default.owner, default.parameter): default.value
        for default, _, _ in _defaults_in(_parsed(later))
    }
    changed = []
    for default, arguments, index in _defaults_in(_parsed(earlier)):
        later_value = later_values.get((default.owner, default.parameter), default.value)
        if later_value != default.value and isinstance(arguments.defaults[index], ast.Constant):
            changed.append(default)
    return changed


def _defaults_in(tree: ast.Module) -> Iterator[tuple[Default, ast.arguments, int]]:
    """Each default, with the arguments that it is among and its index in their defaults."""
    for owner in tree.body:
        if not isinstance(owner, ast.ClassDef):
            continue
        for method in owner.body:
            if not isinstance(method, ast.FunctionDef) or method.name != "__init__":
                continue
            parameters = [*method.args.posonlyargs, *method.args.args][1:]  # without self
            first = len(parameters) - len(method.args.defaults)
            for index, value in enumerate(method.args.defaults):
                name = parameters[first + index].arg
                default = Default(owner.name, name, first + index, ast.unparse(value))
                yield default, method.args, index


def _calls_made_by(outcome: Outcome) -> Iterator[ast.Call]:
    """Those in the test, and in whatever its file has besides tests, such as helpers."""
    test = function_of(outcome.test)
    for statement in _parsed(Source.read(outcome.file.path)).body:
        name = statement.name if isinstance(statement, ast.FunctionDef) else ""
        if name.startswith("test") and name != test:
            continue
        yield from _calls_in(statement)


def _calls_in(tree: ast.AST) -> Iterator[ast.Call]:
    return (node for node in ast.walk(tree) if isinstance(node, ast.Call))


def _leaves_out(default: Default, call: ast.Call) -> bool:
    if ast.unparse(call.func).rpartition(".")[2] != default.owner:
        return False
    keywords = [keyword.arg for keyword in call.keywords]
    return len(call.args) <= default.position and default.parameter not in keywords


def _parsed(source: Source) -> ast.Module:
    try:
        return ast.parse(source.text or "")
    except (SyntaxError, ValueError):
        return ast.Module([], [])
