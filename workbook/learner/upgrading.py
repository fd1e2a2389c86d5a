"""Brings a learner's work from an old workbook into a clean one. The old one is only read."""

import configparser
import contextlib
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from workbook.course import shipped
from workbook.course.catalogue import Catalogue
from workbook.course.own_files import is_an_environment
from workbook.learner import restoring
from workbook.run.source import Source

# Tools make these again.
LITTER = (".git", ".hypothesis", ".ipynb_checkpoints", "__pycache__", ".DS_Store", "uv.lock")
# A clone has these, and a workbook does without.
PROJECTS_OWN = (".ci", ".gitattributes", ".github", "benchmarks", "scripts", "tests")


@dataclass(frozen=True)
class Upgrade:
    """Paths are from the workbook's root."""

    brought: list[Path]
    settings: list[str]  # lines of pytest.ini that were brought
    altered: list[Path]  # supplied files that the learner had changed
    differing: list[Path]  # changed by the learner or by this release: the latest first
    passed_over: list[Path]


def bring_work(old: Catalogue, new_root: Path) -> Upgrade:
    of_a_clone = PROJECTS_OWN if (old.root / ".ci").is_dir() else ()
    passed_over = [Path(name) for name in of_a_clone if (old.root / name).exists()]
    edited = {path for kata in old.katas for path in old.edited(kata)}
    starters = {file.path for kata in old.katas for file in old.starters(kata)}
    supplied = restoring.supplied(old, old.katas, with_doubles=True)
    accounted_for = {*starters, *(it.path for it in supplied if it.text), old.root / shipped.RECORD}
    settings = _bring_settings(old.root / "pytest.ini", new_root / "pytest.ini")
    brought, differing = [], []
    for path in _files(old.root, without=("workbook", *of_a_clone)):
        name = path.relative_to(old.root)
        copy = new_root / name
        if path in edited or not copy.exists():
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(path, copy, follow_symlinks=path in edited)
            brought.append(name)
        elif path not in accounted_for and not Source.read(path).reads_like(Source.read(copy)):
            differing.append(name)
    differing.sort(key=lambda name: -(old.root / name).lstat().st_mtime)
    altered = [it.path.relative_to(old.root) for it in restoring.needing_restoring(supplied)]
    own = [name for name in brought if name.parts[0] != ".kata"]
    return Upgrade(own, settings, altered, differing, passed_over)


def _files(folder: Path, without: tuple[str, ...] = ()) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if path.name in (*LITTER, *without) or (path.name[0], path.name[-6:]) == (".", "_cache"):
            continue
        if path.is_symlink() or path.is_file():
            yield path
        elif path.is_dir() and not is_an_environment(path):
            yield from _files(path)


def _bring_settings(old: Path, new: Path) -> list[str]:
    """Those that the new file does not set. If it still differs, it is named like any other."""
    theirs, ours = (configparser.ConfigParser(interpolation=None) for _ in range(2))
    text, brought = Source.read(new).text or "", []
    with contextlib.suppress(configparser.Error):
        theirs.read_string(Source.read(old).text or "")
        ours.read_string(text)
        for section in filter(theirs.has_section, ours.sections()):
            added = [it for it in theirs.items(section) if not ours.has_option(section, it[0])]
            lines = [f"{key} = {value}".replace("\n", "\n    ") for key, value in added]
            text = text.replace(f"[{section}]", "\n".join([f"[{section}]", *lines]), 1)
            brought += lines
    new.write_bytes(text.encode())
    return brought
