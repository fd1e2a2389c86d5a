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
LITTER = shutil.ignore_patterns("__pycache__", ".*", "node_modules", PACKAGED.name)


def copy_course(target: Path) -> None:
    """What a learner may have edited is rebuilt, not copied, so a used clone will do."""
    origin = PACKAGED if PACKAGED.is_dir() else PACKAGE.parent
    course = Catalogue.read(origin)
    paths = [origin / name for name in FILES]
    paths += [kata.folder / name for kata in course.katas for name in Kata.TEXTS]
    paths += course.supplied_paths(course.katas, with_doubles=True)
    starters = {it.path: it.text or "" for kata in course.katas for it in course.starters(kata)}
    rebuilt = starters | shipped_texts(origin)
    for name in FOLDERS:
        copy_folder(origin / name, target / name)
    for path in dict.fromkeys([*starters, *paths]):
        copy = target / path.relative_to(origin)
        copy.parent.mkdir(parents=True, exist_ok=True)
        if path in rebuilt:
            copy.write_bytes(rebuilt[path].encode())
        else:
            shutil.copyfile(path, copy)


def copy_folder(origin: Path, target: Path) -> None:
    shutil.copytree(origin, target, ignore=LITTER, copy_function=shutil.copyfile)
