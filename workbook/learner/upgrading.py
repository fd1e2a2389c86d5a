"""Brings a learner's work from an old workbook into a clean one. The old one is only read."""

import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path

from workbook.course.catalogue import Catalogue
from workbook.course.numbering import RECORD
from workbook.course.own_files import is_an_environment
from workbook.learner import archive, restoring, settings, untouched
from workbook.learner.store import modified
from workbook.run.source import Source

# Tools make these again, in any folder.
IGNORED_NAMES = (
    ".approval_tests_temp",
    ".coverage",
    ".git",
    ".hypothesis",
    ".ipynb_checkpoints",
    ".*_cache",
    "__pycache__",
    ".DS_Store",
    "uv.lock",
)
# The new workbook has its own engine and records. The manifest is left from an unpacked ZIP.
REPLACED = ("workbook", RECORD, untouched.CHECKSUMS, archive.MANIFEST)
# A new workbook has joined no room, and must not speak for the learner of the old one.
ROOM = ".kata/room"
# A clone of the project has these, and a workbook does not.
PROJECTS_OWN = (".ci", ".gitattributes", ".github", "benchmarks", "scripts", "tests")


@dataclass(frozen=True)
class Upgrade:
    """What came along and what stayed behind. Each path is from the workbook's root."""

    brought: list[Path]  # not counting progress, history and backups
    settings: list[str]  # the lines of pytest.ini that were brought
    altered: list[Path]  # supplied files that the learner had changed
    differing: list[Path]  # other files that the new workbook has its own of, latest first
    in_the_project: list[Path]  # the learner's changes to the parts that only a clone has


def bring_work(old: Catalogue, new_root: Path) -> Upgrade:
    old_workbook = _OldWorkbook(old)
    brought_settings = []
    if old.root / "pytest.ini" not in old_workbook.untouched:
        brought_settings = settings.bring_settings(old.root / "pytest.ini", new_root / "pytest.ini")

    upgrade = Upgrade([], brought_settings, altered=[], differing=[], in_the_project=[])
    for path in old_workbook.files:
        name = path.relative_to(old.root)
        copy = new_root / name
        if old_workbook.should_bring(path, copy):
            copy.parent.mkdir(parents=True, exist_ok=True)
            # A kata's own file has to be there, so a link to it is followed. Others stay links.
            shutil.copy2(path, copy, follow_symlinks=path in old_workbook.edited)
            if name.parts[0] != ".kata":
                upgrade.brought.append(name)
        elif path in old_workbook.untouched:
            continue
        elif old_workbook.is_the_projects(path):
            upgrade.in_the_project.append(name)
        elif path in old_workbook.supplied:
            upgrade.altered.append(name)
        elif _differs(path, copy):
            upgrade.differing.append(name)
    upgrade.differing.sort(key=lambda name: modified(old.root / name), reverse=True)
    return upgrade


class _OldWorkbook:
    """The files of the old workbook, grouped by what the learner has done to them."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        root = catalogue.root
        self._is_a_clone = (root / ".ci").is_dir()
        self.files = list(_files_in(root, without=[root / name for name in (*REPLACED, ROOM)]))
        self._released = untouched.as_released(root, self.files)

        self.untouched = set(self._released)
        if self._is_a_clone:
            self.untouched.update(untouched.as_cloned(root))

        self.edited: set[Path] = set()
        for kata in catalogue.katas:
            self.edited.update(catalogue.edited(kata))
            starters = {starter.path for starter in catalogue.starters(kata)}
            self.untouched.update(starters - self.edited)

        self.supplied = set()
        for shipped in restoring.supplied_as_shipped(catalogue, catalogue.katas, with_doubles=True):
            if shipped.text is not None:
                self.supplied.add(shipped.path)
            if shipped.text == Source.read(shipped.path).text:
                self.untouched.add(shipped.path)

    def is_the_projects(self, path: Path) -> bool:
        top_folder = path.relative_to(self._catalogue.root).parts[0]
        return self._is_a_clone and top_folder in PROJECTS_OWN

    def should_bring(self, path: Path, copy: Path) -> bool:
        """Bring the learner's answers, and any file of theirs that the new workbook lacks."""
        was_dropped_from_the_course = path in self._released and not self._catalogue.holding(path)
        if path in self.edited:
            # A formatter may have changed a solution, and with it the next kata's starter.
            return path not in self._released or not copy.exists()
        if copy.exists() or self.is_the_projects(path):
            return False
        return not was_dropped_from_the_course


def _files_in(folder: Path, without: list[Path]) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if path in without or any(fnmatch(path.name, pattern) for pattern in IGNORED_NAMES):
            continue
        if path.is_symlink() or path.is_file():
            yield path
        elif path.is_dir() and not is_an_environment(path):
            yield from _files_in(path, without)


def _differs(path: Path, copy: Path) -> bool:
    if path.name == "pytest.ini":
        return not settings.has_every_setting(path, copy)
    return not Source.read(path).reads_like(Source.read(copy))
