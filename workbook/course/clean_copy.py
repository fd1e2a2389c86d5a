"""A clean copy of the course. The wheel is built with one inside, and `kata init` unpacks it.

Building the wheel imports this before any dependency is installed: keep to the standard library.
"""

import shutil
from pathlib import Path

from workbook.course.catalogue import Catalogue
from workbook.course.kata import Kata
from workbook.course.shipped import shipped_texts

PACKAGE = Path(__file__).parent.parent
PACKAGED = PACKAGE / "packaged"  # only in an installed wheel

FOLDERS = ("docs", "notebooks", "solutions")
FILES = (
    ".gitignore",
    "LICENSE",
    "README.md",
    "conftest.py",
    "hatch_build.py",
    "katas/__init__.py",
    "pyproject.toml",
    "pytest.ini",
)
NEVER_COPIED = ("__pycache__", "node_modules", PACKAGED.name)


def installed_course() -> Catalogue:
    """The course that came with this package. It needs no workbook."""
    return Catalogue.read(PACKAGED if PACKAGED.is_dir() else PACKAGE.parent)


def copy_course(target: Path) -> None:
    """Copy the course without any learner's work, even from a clone that has been worked in."""
    course = installed_course()
    origin = course.root

    def in_target(path: Path) -> Path:
        copy = target / path.relative_to(origin)
        copy.parent.mkdir(parents=True, exist_ok=True)
        return copy

    for name in FOLDERS:
        copy_folder(origin / name, target / name)
    for name in FILES:
        shutil.copyfile(origin / name, in_target(origin / name))
    for kata in course.katas:
        for starter in course.starters(kata):
            in_target(starter.path).write_bytes((starter.text or "").encode())
        for name in Kata.TEXTS:
            shutil.copyfile(kata.folder / name, in_target(kata.folder / name))

    recorded = shipped_texts(origin)
    for path in course.supplied_paths(course.katas, with_doubles=True):
        if path in recorded:
            in_target(path).write_bytes(recorded[path].encode())
        else:
            shutil.copyfile(path, in_target(path))


def copy_folder(origin: Path, target: Path) -> None:
    """Copy a folder, without hidden files and caches.

    This stops at the first error. shutil.copytree would go on, and then raise a list of them all.
    """
    target.mkdir(parents=True)
    for path in origin.iterdir():
        if path.name.startswith(".") or path.name in NEVER_COPIED:
            continue
        if path.is_dir():
            copy_folder(path, target / path.name)
        else:
            shutil.copyfile(path, target / path.name)
