"""The workbook's files that some code imports or names, found without running it."""

import ast
import functools
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from workbook.run.source import Source

DOTTED = re.compile(r"[\w/-]+(\.\w+)+")  # as in open("levels.json"), or import_module("a.b")


def with_dependencies(root: Path, paths: Iterable[Path], *, swapped: str) -> set[Path]:
    """`swapped` is the file under test: a test that imports the one beside it gets another."""
    found: set[Path] = set()
    waiting = list(paths)
    while waiting:
        if (path := waiting.pop()) not in found:
            found.add(path)
            text = path.suffix == ".py" and Source.read(path).text
            waiting += filter(os.path.isfile, _candidates(root, path, text or "", swapped))
    return found


@functools.lru_cache(maxsize=256)
def _candidates(root: Path, path: Path, text: str, swapped: str) -> set[Path]:
    try:
        nodes = ast.walk(ast.parse(text))
    except (SyntaxError, ValueError):
        return set()
    mentions = {mention for node in nodes for mention in _mentions(node)}
    files = set()
    for level, name in mentions:
        if not name.startswith("workbook.") and level < len(path.parents):
            for base in [path.parents[level - 1]] if level else [root, path.parent]:
                files |= {base / name, *_module_files(base, name)}
    in_a_kata = root / "katas" in path.parents
    return {f for f in files if not (in_a_kata and f.name == swapped and f.parent in path.parents)}


def _mentions(node: ast.AST) -> list[tuple[int, str]]:
    """Each with its number of leading dots."""
    match node:
        case ast.Import(names):
            return [(0, alias.name) for alias in names]
        case ast.ImportFrom(module, names, level):
            return [(level, f"{module or ''}.{alias.name}".lstrip(".")) for alias in names]
        case ast.Constant(str(text)) if len(text) < 200 and DOTTED.fullmatch(text):
            return [(0, text)]
    return []


def _module_files(base: Path, name: str) -> Iterator[Path]:
    for part in name.split("."):
        yield base / f"{part}.py"
        if not os.path.isdir(base := base / part):  # noqa: PTH112 - never raises
            return
        yield base / "__init__.py"
