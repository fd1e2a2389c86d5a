"""Boils a Python file down to what versions are compared by. Its syntax tree is not kept.

A save mostly changes one function, and parsing is most of the cost of finding steps. So a file is
parsed in sections, and a section that the version before had too is not parsed again.
"""

import ast
import hashlib
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from workbook.course.meaning import essence_of
from workbook.learner.history import BIGGEST_FILE_BYTES

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
SKIP_MARK = re.compile(r"mark\.(skip|xfail)\b")
START_OF_A_SECTION = re.compile(r"\n\n(?=def |class |@)")


@dataclass(frozen=True, slots=True)
class Code:
    digest: bytes  # the same for the same code in any layout
    uses: tuple[str, ...]  # the names in it


@dataclass(frozen=True, slots=True)
class Statement:
    """One at the top level of a file."""

    code: Code
    defines: tuple[str, ...]  # functions, classes and variables
    tests: tuple[tuple[str, Code], ...]  # those that are not skipped, each with its name


Sections = Mapping[str, tuple[Statement, ...]]  # by their text


class Outline:
    """One file. It is parsed only once a question needs that, and most red runs raise none."""

    def __init__(self, text: str, earlier: "Outline | None" = None) -> None:
        self._text = text
        self._known: Sections = earlier._known if earlier else {}

    @cached_property
    def statements(self) -> tuple[Statement, ...] | None:
        """None if the file does not parse."""
        if not self._text:
            return ()
        if len(self._text) > BIGGEST_FILE_BYTES:
            return None
        sections = {}
        statements: list[Statement] = []
        for section in START_OF_A_SECTION.split(self._text):
            parsed = self._known[section] if section in self._known else _statements_in(section)
            if parsed is None:  # the file may be sound, and cut in the middle of a string
                return _statements_in(self._text)
            sections[section] = parsed
            statements += parsed
        self._known = sections
        return tuple(statements)

    def means_the_same_as(self, other: "Outline") -> bool:
        if self._text == other._text:
            return True
        if self.statements is None:
            return False
        other._known = other._known or self._known  # most of their sections are the same
        return other.statements is not None and self._digests() == other._digests()

    def _digests(self) -> list[bytes]:
        return [statement.code.digest for statement in self.statements or ()]


def _statements_in(text: str) -> tuple[Statement, ...] | None:
    tree = essence_of(text)
    if tree is None:
        return None
    try:
        return tuple(_statement(node) for node in tree.body)
    except (RecursionError, ValueError):  # too deep, or a number that is too long to write out
        return None


def _statement(node: ast.stmt) -> Statement:
    tests = [(name, _code(parts)) for name, parts in _tests_with_parts([node])]
    return Statement(_code([node]), tuple(_names_defined_by(node)), tuple(tests))


def _names_defined_by(statement: ast.stmt) -> Iterator[str]:
    match statement:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            yield name
        case ast.Assign() | ast.AnnAssign():
            for node in ast.walk(statement):
                if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                    yield node.id


def _tests_with_parts(body: Iterable[ast.stmt]) -> Iterator[tuple[str, list[ast.AST]]]:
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


def _code(parts: list[ast.AST]) -> Code:
    """This does in one pass what ast.dump and ast.walk would take several times as long for."""
    words = []
    names = set()
    unread: list[object] = list(parts)
    while unread:
        item = unread.pop()
        if isinstance(item, ast.Name):
            words.append(f"name {item.id}")
            names.add(item.id)
        elif isinstance(item, ast.AST):
            words.append(type(item).__name__)
            for field in item._fields:
                unread.append(getattr(item, field))
            if isinstance(item, ast.arg):  # it may name a fixture
                names.add(item.arg)
        elif isinstance(item, list):
            words.append(f"list of {len(item)}")
            unread += item
        else:
            words.append(repr(item))
    digest = hashlib.blake2b("\n".join(words).encode(), digest_size=16).digest()
    return Code(digest, tuple(names))
