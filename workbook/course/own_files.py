"""What a learner has put in a folder, less what editors and tools leave there."""

import os
from collections.abc import Iterator
from fnmatch import fnmatch
from pathlib import Path

TEST_FILES = ("test_*.py", "*_test.py")
# Where pytest does not look for tests.
PASSED_OVER = (
    ".*",
    "__pycache__",
    "*.egg",
    "_darcs",
    "build",
    "CVS",
    "dist",
    "node_modules",
    "venv",
)
ENVIRONMENTS = ("pyvenv.cfg", "conda-meta")


def files_in(folder: Path) -> Iterator[Path]:
    """At any depth, a folder's files before its subfolders'."""
    for parent, folders, names in os.walk(folder):
        yield from (Path(parent, name) for name in sorted(names) if name[0] not in ".#")
        folders[:] = sorted(name for name in folders if _is_looked_into(Path(parent, name)))


def is_a_test_file(path: Path) -> bool:
    return any(fnmatch(path.name, pattern) for pattern in TEST_FILES)


def is_an_environment(folder: Path) -> bool:
    return any((folder / name).exists() for name in ENVIRONMENTS)


def _is_looked_into(folder: Path) -> bool:
    if any(fnmatch(folder.name, pattern) for pattern in PASSED_OVER):
        return False
    return not (is_an_environment(folder) or (folder / "kata.toml").exists())  # a kata's copy
