"""The files that a learner has put in a folder, without those that editors and tools leave."""

import os
from collections.abc import Callable, Iterator
from fnmatch import fnmatch
from pathlib import Path

TEST_FILES = ("test_*.py", "*_test.py")
# pytest does not look for tests in these either.
SKIPPED_FOLDERS = (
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
SIGNS_OF_AN_ENVIRONMENT = ("pyvenv.cfg", "conda-meta")


def files_in(folder: Path) -> Iterator[Path]:
    """The files at any depth. A folder's own files come before those of its subfolders."""
    for parent, subfolders, names in os.walk(folder):
        for name in sorted(names):
            if not is_hidden(name):
                yield Path(parent, name)
        # os.walk goes on only into the folders that are left in this list.
        subfolders[:] = sorted(name for name in subfolders if not _is_skipped(Path(parent, name)))


def is_hidden(file_name: str) -> bool:
    is_rejected_output = ".received." in file_name  # ApprovalTests writes it again at each run
    return is_rejected_output or file_name.startswith((".", "#"))  # an autosave of Emacs has a #


def is_a_golden_master(path: Path) -> bool:
    """Whether it holds the output that a test expects, as ApprovalTests or syrupy keeps it."""
    return ".approved." in path.name or "__snapshots__" in path.parts


def is_a_test_file(path: Path) -> bool:
    return any(fnmatch(path.name, pattern) for pattern in TEST_FILES)


def is_an_environment(folder: Path) -> bool:
    """Whether the folder is a virtual environment, or one of conda's."""
    return any((folder / name).exists() for name in SIGNS_OF_AN_ENVIRONMENT)


def is_skipped(folder_name: str, holds: Callable[[str], bool]) -> bool:
    """Whether a folder is none of the learner's work. It may be in a ZIP."""
    if any(fnmatch(folder_name, pattern) for pattern in SKIPPED_FOLDERS):
        return True
    is_a_copy_of_a_kata = holds("kata.toml")
    return is_a_copy_of_a_kata or any(holds(name) for name in SIGNS_OF_AN_ENVIRONMENT)


def _is_skipped(folder: Path) -> bool:
    return is_skipped(folder.name, lambda name: (folder / name).exists())
