"""A clean copy of the course. The wheel is built with one inside, and `kata init` unpacks it.

Building the wheel imports this before any dependency is installed: keep to the standard library.
"""

import shutil
from pathlib import Path

from workbook.course.catalogue import Catalogue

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
    "katas/doubles.py",
    "pyproject.toml",
    "pytest.ini",
)
LITTER = shutil.ignore_patterns("__pycache__", ".*", PACKAGED.name)


def copy_course(target: Path) -> None:
    """The learner's files are rebuilt, not copied, so a used clone gives a clean course too."""
    origin = PACKAGED if PACKAGED.is_dir() else PACKAGE.parent
    shipped = [origin / name for name in FILES]
    for kata in Catalogue.read(origin).katas:
        texts = ("__init__.py", "README.md", "hints.md", "kata.toml")
        shipped += [kata.folder / name for name in texts]
        shipped += [kata.new_tests] if kata.has_new_tests else []
    for path in shipped:
        copy = target / path.relative_to(origin)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, copy)
    for name in FOLDERS:
        copy_folder(origin / name, target / name)
    catalogue = Catalogue.read(target)
    for kata in catalogue.katas:
        for clean in catalogue.starters(kata):
            clean.path.write_bytes((clean.text or "").encode())


def copy_folder(origin: Path, target: Path) -> None:
    shutil.copytree(origin, target, ignore=LITTER, copy_function=shutil.copyfile)
