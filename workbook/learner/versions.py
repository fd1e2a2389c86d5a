"""What the files of a run mean, so that two runs can be compared: which code, and which tests.

Layout, comments and debugging calls make no difference.
"""

import ast
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

from workbook.course.meaning import essence_of
from workbook.course.own_files import is_a_test_file
from workbook.learner.history import Run, is_code

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
CONFTEST = "conftest.py"
SKIP_MARK = re.compile(r"mark\.(skip|xfail)\b")
CACHED_TEXTS = 64

# What a test does: its body, and the helpers and fixtures that it uses, but not its name.
Meaning = frozenset[str]


@dataclass(frozen=True)
class Version:
    """The learner's files at one run. They are parsed only once a question needs that."""

    run: Run

    def has_the_code_of(self, other: "Version") -> bool:
        names = [name for name in self._texts | other._texts if is_code(name)]
        return self.has_the_same(names, other)

    def has_the_tests_of(self, other: "Version") -> bool:
        names = [name for name in self._texts | other._texts if not is_code(name)]
        return self.has_the_same(names, other)

    def has_the_files_of(self, other: "Version") -> bool:
        return self.has_the_same(self._texts | other._texts, other)

    def has_the_same(self, names: Iterable[str], other: "Version") -> bool:
        for name in names:
            text = self._texts.get(name, "")
            other_text = other._texts.get(name, "")
            if text != other_text and _without_layout(text) != _without_layout(other_text):
                return False
        return True

    @cached_property
    def tests(self) -> dict[str, Meaning]:
        """Each test that is not skipped, in order, by a name such as "test_mine.py::test_it"."""
        tests = {}
        for file, text in self._texts.items():
            if is_a_test_file(Path(file)):
                for name, meaning in _tests_in(text, self._texts.get(CONFTEST, "")).items():
                    tests[f"{file}::{name}"] = meaning
        return tests

    @property
    def tests_parse(self) -> bool:
        texts = [text for file, text in self._texts.items() if is_a_test_file(Path(file))]
        return all(essence_of(text) for text in texts)

    @cached_property
    def _texts(self) -> dict[str, str]:
        return {name: self.run.text(name) for name in self.run.files}


@lru_cache(CACHED_TEXTS)
def _without_layout(text: str) -> str:
    tree = essence_of(text)
    return ast.dump(tree) if tree else text


@lru_cache(CACHED_TEXTS)
def _tests_in(text: str, conftest: str) -> dict[str, Meaning]:
    tree = essence_of(text)
    if tree is None:
        return {}
    helpers: defaultdict[str, list[ast.stmt]] = defaultdict(list)
    for module in (essence_of(conftest), tree):
        if module:
            for name, statement in _definitions(module):
                helpers[name].append(statement)
    return {name: _meaning(parts, helpers) for name, parts in _tests_with_parts(tree.body)}


def _definitions(module: ast.Module) -> Iterator[tuple[str, ast.stmt]]:
    """Each function, class and variable of the module, with a statement that defines it."""
    for statement in module.body:
        match statement:
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                yield name, statement
            case ast.Assign() | ast.AnnAssign():
                for node in ast.walk(statement):
                    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                        yield node.id, statement


def _tests_with_parts(body: list[ast.stmt]) -> Iterator[tuple[str, list[ast.AST]]]:
    """Each test's name and its parts. In a class, those include all else that is not a test."""
    for statement in body:
        if isinstance(statement, FUNCTIONS) and _is_a_test(statement):
            if not any(SKIP_MARK.search(ast.unparse(mark)) for mark in statement.decorator_list):
                yield statement.name, [statement.args, *statement.decorator_list, *statement.body]
        elif isinstance(statement, ast.ClassDef):
            set_up = [member for member in statement.body if not _is_a_test(member)]
            for name, parts in _tests_with_parts(statement.body):
                yield f"{statement.name}::{name}", [*parts, *set_up]


def _is_a_test(statement: ast.stmt) -> bool:
    return isinstance(statement, FUNCTIONS) and statement.name.startswith("test")


def _meaning(parts: list[ast.AST], helpers: defaultdict[str, list[ast.stmt]]) -> Meaning:
    meaning = {" ".join(ast.dump(part) for part in parts)}
    unread = list(parts)
    followed = set()
    while unread:
        for name in _names_used_in(unread.pop()):
            if name not in followed:
                followed.add(name)
                unread += helpers[name]
                meaning.update(ast.dump(helper) for helper in helpers[name])
    return frozenset(meaning)


def _names_used_in(part: ast.AST) -> Iterator[str]:
    for node in ast.walk(part):
        if isinstance(node, ast.Name):
            yield node.id
        elif isinstance(node, ast.arg):  # it may name a fixture
            yield node.arg
