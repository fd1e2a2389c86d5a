"""The changes that `kata` makes to a learner's files. Each one backs up first."""

import subprocess
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from workbook.course.catalogue import Catalogue
from workbook.course.clean_copy import PACKAGED
from workbook.course.kata import Kata
from workbook.learner.store import Store
from workbook.run.source import Source, decode


@dataclass(frozen=True)
class Change:
    path: Path
    backup: Path | None


def starters(catalogue: Catalogue, kata: Kata) -> list[Source]:
    """What a reset puts back. The learner's tests stay, unless the kata is to write them."""
    clean = catalogue.starters(kata)
    return [file for file in clean if file.path.name in kata.edit or not file.path.exists()]


def supplied(catalogue: Catalogue, katas: Iterable[Kata], *, with_doubles: bool) -> list[Source]:
    """The supplied files as shipped. The text is None where no copy can be found."""
    paths = catalogue.supplied_paths(katas, with_doubles=with_doubles)
    return [Source(path, _shipped(catalogue.root, path)) for path in paths]


def needing_restoring(clean: list[Source]) -> list[Source]:
    return [file for file in clean if file.text not in (None, Source.read(file.path).text)]


def restore(catalogue: Catalogue, clean: list[Source]) -> list[Change]:
    store = Store(catalogue.root)
    return [Change(file.path, store.replace_file(file, clean=file)) for file in clean]


def carrier(catalogue: Catalogue, kata: Kata) -> Kata | None:
    """The nearest earlier kata in which the learner has written code that fits this one."""
    earlier = filter(kata.grows, catalogue.before(kata))
    return next((other for other in earlier if other.learner_file in catalogue.edited(other)), None)


def carry(catalogue: Catalogue, origin: Kata, kata: Kata) -> list[Change]:
    """The learner's file, and the modules that it may import."""
    store, changes = Store(catalogue.root), []
    for path in (origin.learner_file, *origin.helpers):
        code = Source(kata.folder / path.name, Source.read(path).text)
        changes.append(Change(code.path, store.replace_file(code, clean=catalogue.starter(kata))))
    return changes


def _shipped(root: Path, path: Path) -> str | None:
    name = path.relative_to(root).as_posix()
    try:
        git = subprocess.run(
            ["git", "show", f"HEAD:./{name}"], cwd=root, capture_output=True, check=True
        )
    except (OSError, subprocess.CalledProcessError):
        return Store(root).shipped(name) or Source.read(PACKAGED / name).text
    return decode(git.stdout)
