"""The changes that `kata` makes to a learner's files. Each one backs up first."""

import subprocess
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from workbook.course.catalogue import Catalogue
from workbook.course.clean_copy import PACKAGED
from workbook.course.kata import Kata
from workbook.course.own_files import files_in, is_a_test_file
from workbook.course.shipped import shipped_texts
from workbook.course.suites import learner_suite
from workbook.learner.history import History, snapshot
from workbook.learner.store import Store
from workbook.run.errors import WorkbookError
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
    texts = shipped_texts(catalogue.root)
    paths = catalogue.supplied_paths(katas, with_doubles=with_doubles)
    return [Source(path, texts.get(path) or _unrecorded(catalogue.root, path)) for path in paths]


def with_altered_tests(catalogue: Catalogue, kata: Kata) -> list[Kata]:
    """The other katas whose changed tests keep this one from being done."""
    altered = {path for file in learner_suite(catalogue, kata).files for path in file.altered}
    return [other for other in catalogue.katas if other != kata and other.new_tests in altered]


def needing_restoring(clean: list[Source]) -> list[Source]:
    return [file for file in clean if file.text not in (None, Source.read(file.path).text)]


def as_shipped(
    catalogue: Catalogue, kata: Kata, *, tests_only: bool
) -> tuple[dict[Path, bytes], list[Path]]:
    """Each file that a reset changes, as it was shipped, and those that have no clean copy."""
    katas = [kata, *(with_altered_tests(catalogue, kata) if tests_only else [])]
    clean = supplied(catalogue, katas, with_doubles=tests_only)
    clean += [] if tests_only else starters(catalogue, kata)
    lacking = [it.path for it in clean if it.text is None and (tests_only or not it.path.exists())]
    return {it.path: (it.text or "").encode() for it in needing_restoring(clean)}, lacking


def at_last_green(kata: Kata) -> dict[Path, bytes] | None:
    """Each file that has changed since, as it then was. None if there has been no green."""
    run = next((it for it in reversed(History(kata.root).runs(kata.name)) if it.is_green), None)
    if run is None:
        return None
    now = snapshot(kata)
    then = {
        kata.folder / name: run.data(name) for name in run.files if now.get(name) != run.files[name]
    }
    folder = kata.folder.resolve()
    return {path: data for path, data in then.items() if folder in path.resolve().parents}


def to_reset(
    catalogue: Catalogue, kata: Kata, *, tests: bool, green: bool
) -> tuple[dict[Path, bytes], list[Path]]:
    if not green:
        return as_shipped(catalogue, kata, tests_only=tests)
    if (files := at_last_green(kata)) is None:
        raise WorkbookError(f"Kata {kata.number} has no green run to go back to.")
    return files, []


def put_back(catalogue: Catalogue, files: dict[Path, bytes]) -> list[Change]:
    store = Store(catalogue.root)
    return [Change(path, store.replace_file(path, data)) for path, data in files.items()]


def carrier(catalogue: Catalogue, kata: Kata) -> Kata | None:
    """The nearest earlier kata in which the learner has written code that fits this one."""
    earlier = filter(kata.grows, catalogue.before(kata))
    return next((other for other in earlier if other.learner_file in catalogue.edited(other)), None)


def is_carried(catalogue: Catalogue, kata: Kata) -> bool:
    """Whether its code is still just as the learner left it in an earlier kata."""
    code = Source.read(kata.learner_file)
    earlier = filter(kata.grows, catalogue.before(kata))
    return any(Source.read(other.learner_file).text == code.text for other in earlier)


def carry(catalogue: Catalogue, origin: Kata, kata: Kata) -> list[Change]:
    """The learner's file, the modules that it may import, and the data files that they name."""
    shipped = [origin.folder / name for name in (*Kata.TEXTS, origin.file)]
    added = [it for it in files_in(origin.folder) if it not in shipped and not is_a_test_file(it)]
    modules = [origin.learner_file, *(path for path in added if path.suffix == ".py")]
    code = "".join(Source.read(path).text or "" for path in modules)
    data = [path for path in added if path not in modules and path.name in code]
    store, changes = Store(catalogue.root), []
    for path in (*modules, *data):
        copy = kata.folder / path.relative_to(origin.folder)
        starter = catalogue.starter(kata).text if copy == kata.learner_file else None
        changes.append(Change(copy, store.replace_file(copy, path.read_bytes(), clean=starter)))
    return changes


def _unrecorded(root: Path, path: Path) -> str | None:
    """For a clone of the first release, or a kata that its author has not recorded."""
    name = path.relative_to(root).as_posix()
    try:
        git = subprocess.run(
            ["git", "show", f"HEAD:./{name}"], cwd=root, capture_output=True, check=True
        )
    except (OSError, subprocess.CalledProcessError):
        return Source.read(PACKAGED / name).text
    return decode(git.stdout)
