"""Compiles a mutant. A change inside a function costs the same however long its file is."""

import __future__

import contextlib
import dataclasses
import functools
from collections.abc import Iterator
from types import CodeType

import pytest

from workbook.run.experiments import Change, Definition
from workbook.run.results import Suite
from workbook.run.source import Source

MOST_MODULES = 256
MOST_METHODS = 1024


def code_of(suite: Suite, source: Source) -> CodeType:
    """The compiled source, with the suite's change if that is to this file."""
    change = suite.experiment.change if suite.experiment else None
    if change is None or change.path != source.path:
        return _compiled(source)
    if change.inside:
        with contextlib.suppress(LookupError):
            return _with_one_function_changed(source, change, change.inside)
    return _compile(change.made_in(source))


@contextlib.contextmanager
def quick_dataclasses() -> Iterator[None]:
    """Compile the methods of a dataclass once, and not at each mutant's import of the code."""

    def execute(text: str, *namespaces: dict[str, object]) -> None:
        exec(_compiled_method(text), *namespaces)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(dataclasses, "exec", execute, raising=False)
        yield


@functools.lru_cache(maxsize=MOST_METHODS)
def _compiled_method(text: str) -> CodeType:
    return compile(text, "<string>", "exec", dont_inherit=True)


@functools.lru_cache(maxsize=MOST_MODULES)
def _compiled(source: Source) -> CodeType:
    return _compile(source)


def _compile(source: Source, flags: int = 0) -> CodeType:
    code: CodeType = compile(source.text or "", str(source.path), "exec", flags, dont_inherit=True)
    return code


def _with_one_function_changed(source: Source, change: Change, inside: Definition) -> CodeType:
    """Raises LookupError if the function does not fit, as when its only `super()` has gone."""
    module = _compiled(source)
    lines = source.lines[inside.first_line - 1 : inside.last_line]
    lines[change.first_line - inside.first_line : change.last_line - inside.first_line + 1] = [
        change.text
    ]
    blank_lines = [""] * (inside.first_line - 1 - len(inside.classes))  # they keep its line numbers
    alone = Source(source.path, "\n".join([*blank_lines, *inside.classes, *lines]))
    code = _compile(alone, module.co_flags & __future__.annotations.compiler_flag)
    for _ in range(len(inside.classes) + 1):
        code = _only_definition_in(code)
    return _swapped_in(module, code)


def _only_definition_in(code: CodeType) -> CodeType:
    """Lambdas, annotations and type parameters have code too, under names such as <lambda>."""
    definitions = [
        inner
        for inner in _inner_code(code)
        if inner.co_name.isidentifier() and inner.co_name != "__annotate__"
    ]
    if len(definitions) != 1:
        raise LookupError
    return definitions[0]


def _swapped_in(outer: CodeType, function: CodeType) -> CodeType:
    for index, inner in enumerate(outer.co_consts):
        if not isinstance(inner, CodeType):
            continue
        if _identity(inner) == _identity(function):
            swapped = function
        elif function.co_qualname.startswith(f"{inner.co_qualname}."):
            try:
                swapped = _swapped_in(inner, function)
            except LookupError:  # another class may have the same name
                continue
        else:
            continue
        constants = list(outer.co_consts)
        constants[index] = swapped
        return outer.replace(co_consts=tuple(constants))
    raise LookupError


def _inner_code(code: CodeType) -> Iterator[CodeType]:
    return (constant for constant in code.co_consts if isinstance(constant, CodeType))


def _identity(code: CodeType) -> tuple[str, int, tuple[str, ...]]:
    return code.co_qualname, code.co_firstlineno, code.co_freevars
