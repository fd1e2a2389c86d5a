"""Brings a learner's work from an old workbook into a clean one. The old one is only read."""

import configparser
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
    if _settings(old.root / "pytest.ini").items() <= _settings(new_root / "pytest.ini").items():
        accounted_for.add(old.root / "pytest.ini")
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
    text, ours, brought = Source.read(new).text or "", _settings(new), []
    for (section, key), value in _settings(old).items():
        if (section, key) not in ours and f"[{section}]" in text:
            brought.append(f"{key} = {value}".replace("\n", "\n    "))
            text = text.replace(f"[{section}]", f"[{section}]\n{brought[-1]}", 1)
    new.write_bytes(text.encode())
    return brought


def _settings(path: Path) -> dict[tuple[str, str], str]:
    ini = configparser.ConfigParser(interpolation=None)
    try:
        ini.read_string(Source.read(path).text or "")
    except configparser.Error:
        return {("", ""): "unreadable"}  # which is like nothing in the new file, so it is named
    return {(name, key): value for name in ini.sections() for key, value in ini.items(name)}
