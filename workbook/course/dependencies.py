"""The workbook's files that some code imports or names, found without running it."""

import ast
import contextlib
import functools
import os
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from workbook.run.source import decode

DOTTED = re.compile(r"[\w/-]+(\.\w+)+")  # as in open("levels.json"), or import_module("a.b")
LIBRARIES = {"workbook", "pytest", *sys.stdlib_module_names}
BIGGEST_READ_BYTES = 1_000_000  # bigger data is known by its size and date


def read_with_dependencies(root: Path, paths: Iterable[Path], *, swapped: str) -> dict[Path, bytes]:
    """`swapped` is the file under test: a test that imports the one beside it gets another."""
    contents: dict[Path, bytes] = {}
    tried: set[Path] = set()
    waiting = set(paths)
    while waiting:
        tried |= waiting
        found = {path: _content(path) for path in filter(os.path.isfile, waiting)}
        contents |= found
        modules = [(path, code) for path, code in found.items() if path.suffix == ".py"]
        waiting = set().union(*(_candidates(root, *it, swapped) for it in modules)) - tried
    return contents


def _content(path: Path) -> bytes:
    with contextlib.suppress(OSError):  # an editor may be replacing it right now
        if path.suffix == ".py" or (facts := path.stat()).st_size < BIGGEST_READ_BYTES:
            return path.read_bytes()
        return b"%d %d" % (facts.st_size, facts.st_mtime_ns)
    return b""


@functools.lru_cache(maxsize=64)
def _candidates(root: Path, path: Path, code: bytes, swapped: str) -> set[Path]:
    try:
        nodes = ast.walk(ast.parse(decode(code)))
    except (SyntaxError, ValueError):
        return set()
    mentions = {mention for node in nodes for mention in _mentions(node)}
    files = set()
    for level, name in mentions:
        for base in path.parents[level - 1 : level] if level else [root, path.parent]:
            files.add(base / name)
            if level or name.partition(".")[0] not in LIBRARIES:
                files.update(_module_files(base, name))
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
        base /= part
        yield base / "__init__.py"
