"""Compares two versions of a Python file by what they do, and not by their layout."""

import ast
import warnings
from collections import defaultdict
from collections.abc import Iterator, Sequence

DEBUGGING_CALLS = ("print", "pprint", "breakpoint", "set_trace")
BLOCKS = ("body", "orelse", "finalbody", "handlers", "cases")  # the fields that hold statements
NO_NAME = ""  # stands for the statements that define no name


def keeps_every_definition(text: str, shipped: str) -> bool:
    """Whether each shipped name means what it did. A learner may add names of their own."""
    if text == shipped:
        return True
    present_tree = essence_of(text)
    original_tree = essence_of(shipped)
    if present_tree is None or original_tree is None:
        return False
    present = _definitions_by_name(present_tree)
    original = _definitions_by_name(original_tree)
    return all(present[name] == original[name] for name in (NO_NAME, *original))


def mean_the_same(text: str, other: str) -> bool:
    """Whether the two differ at most in layout, comments and debugging calls."""
    return keeps_every_definition(text, other) and keeps_every_definition(other, text)


def essence_of(text: str) -> ast.Module | None:
    """The code without its docstrings and debugging calls, or None if it does not parse."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text)
        _drop_docstrings_and_debugging(tree)
    except (SyntaxError, ValueError, RecursionError, MemoryError):  # the last two: deep nesting
        return None
    return tree


def _definitions_by_name(tree: ast.Module) -> defaultdict[str, list[str]]:
    definitions = defaultdict(list)
    for name, definition in _definitions(tree.body):
        definitions[name].append(definition)
    return definitions


def _definitions(body: Sequence[ast.stmt], prefix: str = "") -> Iterator[tuple[str, str]]:
    """Each name that these statements define, with its definition in a form that has no layout."""
    for node in body:
        match node:
            case ast.Import(names):
                for alias in names:
                    yield prefix + (alias.asname or alias.name), f"import {alias.name}"
            case ast.ImportFrom(module, names, level):
                for alias in names:
                    yield prefix + (alias.asname or alias.name), f"{level} {module} {alias.name}"
            case ast.ClassDef(name=name):
                yield prefix + name, "class"
                for base_or_decorator in (*node.bases, *node.decorator_list):
                    yield prefix + name, ast.dump(base_or_decorator)
                yield from _definitions(node.body, f"{prefix}{name}.")
            case (
                ast.FunctionDef(name=name)
                | ast.Assign(targets=[ast.Name(id=name)])
                | ast.AnnAssign(target=ast.Name(id=name))
            ):
                yield prefix + name, ast.dump(node)
            case ast.If(test=ast.Compare(left=ast.Name(id="__name__"))):
                pass  # `if __name__ == "__main__":` does nothing when the file is imported
            case _:
                yield NO_NAME, ast.dump(node)


def _drop_docstrings_and_debugging(node: ast.AST) -> None:
    """Only statements can be dropped, so this does not look inside expressions."""
    for field in BLOCKS:
        block = getattr(node, field, None)
        if block:
            for inner in block:
                _drop_docstrings_and_debugging(inner)
            block[:] = [inner for inner in block if not _does_nothing(inner)]


def _does_nothing(node: ast.AST) -> bool:
    """Whether it is a docstring, a debugging call, or a block that held nothing else."""
    match node:
        case ast.Expr(ast.Constant()):
            return True
        case ast.Expr(ast.Call(ast.Name(name) | ast.Attribute(attr=name))):
            return name in DEBUGGING_CALLS
        case ast.For(body=[], orelse=[]) | ast.If(body=[], orelse=[]):
            return True
    return False
