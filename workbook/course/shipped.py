"""The supplied tests and doubles as they were shipped, and whether a file still says the same.

The record travels in the workbook, so it needs neither git nor `kata init`. After you change a
supplied file on purpose, record it: python -m workbook.course.shipped
"""

import ast
import contextlib
import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from workbook.course.catalogue import Catalogue
from workbook.run.source import Source

RECORD = "solutions/shipped.json"
INITS_RECORD = ".kata/shipped.json"  # the only one in a workbook of the first release
DEBUGGING = ("print", "pprint", "breakpoint", "set_trace")


def shipped_texts(root: Path) -> dict[Path, str]:
    texts: dict[Path, str] = {}
    for record in (INITS_RECORD, RECORD):
        with contextlib.suppress(ValueError, AttributeError):
            stored = json.loads(Source.read(root / record).text or "").items()
            texts |= {root / name: text for name, text in stored if isinstance(text, str)}
    return texts


def as_they_are(catalogue: Catalogue) -> dict[Path, str]:
    paths = catalogue.supplied_paths(catalogue.katas, with_doubles=True)
    return {path: Source.read(path).text or "" for path in paths}


def write_record(root: Path, record: str, texts: dict[Path, str]) -> None:
    named = {path.relative_to(root).as_posix(): text for path, text in texts.items()}
    (root / record).parent.mkdir(exist_ok=True)
    (root / record).write_bytes(f"{json.dumps({'format': 1, **named}, indent=2)}\n".encode())


def still_says(text: str, shipped: str) -> bool:
    """Whether each shipped name means what it did. A learner may add names of their own."""
    if text == shipped:
        return True
    try:
        now, then = _meanings(text), _meanings(shipped)
    except (SyntaxError, ValueError):
        return False
    return all(now[name] == then[name] for name in ("", *then))


def _meanings(text: str) -> dict[str, list[str]]:
    """The statements that bind each name. Those that bind none stand under ""."""
    meanings = defaultdict(list)
    _WithoutAsides().visit(tree := ast.parse(text))
    for name, meaning in _bindings(tree.body):
        meanings[name].append(meaning)
    return meanings


def _bindings(body: Sequence[ast.stmt], scope: str = "") -> Iterator[tuple[str, str]]:
    for node in body:
        match node:
            case ast.Import(names) | ast.ImportFrom(names=names):
                origin = f"{getattr(node, 'level', 0)} {getattr(node, 'module', '')}"
                yield from ((scope + (it.asname or it.name), f"{origin} {it.name}") for it in names)
            case ast.ClassDef(name=name):
                yield from _bindings(node.body, f"{scope}{name}.")
                yield from ((scope + name, ast.dump(it)) for it in node.bases + node.decorator_list)
                yield scope + name, "class"
            case (
                ast.FunctionDef(name=name)
                | ast.Assign(targets=[ast.Name(id=name)])
                | ast.AnnAssign(target=ast.Name(id=name))
            ):
                yield scope + name, ast.dump(node)
            case ast.If(test=ast.Compare(left=ast.Name(id="__name__"))):
                pass
            case _:
                yield "", ast.dump(node)


class _WithoutAsides(ast.NodeTransformer):
    """Drops docstrings and debugging calls, and the blocks that held nothing else."""

    def visit(self, node: ast.AST) -> ast.AST | None:
        match self.generic_visit(node):
            case ast.Expr(ast.Call(ast.Name(name) | ast.Attribute(attr=name))) if name in DEBUGGING:
                return None
            case (
                ast.Expr(ast.Constant()) | ast.For(body=[], orelse=[]) | ast.If(body=[], orelse=[])
            ):
                return None
        return node


if __name__ == "__main__":
    course = Catalogue.around(Path.cwd().resolve())
    write_record(course.root, RECORD, as_they_are(course))
