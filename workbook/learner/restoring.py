"""Puts a kata's files back as they were shipped, or as they were at its last green run."""

import subprocess
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from workbook.course.catalogue import Catalogue
from workbook.course.clean_copy import PACKAGED
from workbook.course.kata import Kata
from workbook.course.shipped import shipped_texts
from workbook.course.suites import learner_suite
from workbook.course.variants import edits_apply_to
from workbook.course.wording import are_alike
from workbook.learner.history import BIGGEST_FILE_BYTES, History, Run, learners_files, snapshot
from workbook.learner.store import Store
from workbook.run.errors import WorkbookError
from workbook.run.source import Source, decode


@dataclass(frozen=True)
class Restoration:
    """What a reset would do."""

    files: dict[Path, bytes]  # the content to put back, for each file that now differs
    without_a_copy: list[Path]  # the files that it should put back, and has no copy of


@dataclass(frozen=True)
class Change:
    """A file that has been written, and the backup of what was there."""

    path: Path
    backup: Path | None


def to_the_start(catalogue: Catalogue, kata: Kata) -> Restoration:
    """The kata as shipped. The learner's tests stay, unless the kata's task is to write them."""
    clean = supplied_as_shipped(catalogue, [kata], with_doubles=False)
    for name in kata.editable_names:
        if name in kata.edit or not (kata.folder / name).exists():
            clean.append(catalogue.starter(kata, name))
    missing = [file.path for file in clean if file.text is None and not file.path.exists()]
    return Restoration(_differing(clean), missing)


def to_the_supplied_files(catalogue: Catalogue, kata: Kata) -> Restoration:
    """The tests, the doubles and the solution that the kata is judged by, as they were shipped."""
    katas = [kata, *_others_with_altered_tests(catalogue, kata)]
    clean = supplied_as_shipped(catalogue, katas, with_doubles=True)
    clean.append(_shipped_solution(kata))
    return Restoration(_differing(clean), [file.path for file in clean if file.text is None])


def to_the_last_green(kata: Kata) -> Restoration:
    """The learner's code and tests, as they were at the last green run."""
    run = History(kata.root).last_green(kata.name)
    if run is None:
        raise WorkbookError(f"Kata {kata.number} has no green run to go back to.")
    return Restoration(_changed_since(run, kata), _left_out_of(run, kata))


def can_go_back_to_green(kata: Kata) -> bool:
    """Whether there has been a green run, and going back to it would change a file."""
    run = History(kata.root).last_green(kata.name)
    return run is not None and bool(_changed_since(run, kata))


def put_back(catalogue: Catalogue, files: dict[Path, bytes]) -> list[Change]:
    """Write the files. Whatever that replaces is backed up."""
    store = Store(catalogue.root)
    return [Change(path, store.replace_file(path, data)) for path, data in files.items()]


def supplied_as_shipped(
    catalogue: Catalogue, katas: Iterable[Kata], *, with_doubles: bool
) -> list[Source]:
    """The supplied files as they were shipped. The text is None where no copy can be found."""
    recorded = shipped_texts(catalogue.root)
    files = []
    for path in catalogue.supplied_paths(katas, with_doubles=with_doubles):
        if path in recorded:
            files.append(Source(path, recorded[path]))
        else:
            files.append(Source(path, _unrecorded_text(catalogue.root, path)))
    return files


def _differing(clean: list[Source]) -> dict[Path, bytes]:
    """The clean content of each file that now has another."""
    files = {}
    for file in clean:
        if file.text is not None and file.text != Source.read(file.path).text:
            files[file.path] = file.text.encode()
    return files


def _others_with_altered_tests(catalogue: Catalogue, kata: Kata) -> list[Kata]:
    """The other katas whose changed tests keep this one from being done."""
    altered: set[Path] = set()
    for file in learner_suite(catalogue, kata).files:
        altered.update(file.altered)
    return [other for other in catalogue.katas if other != kata and other.new_tests in altered]


def _shipped_solution(kata: Kata) -> Source:
    """The solution as it was shipped.

    Earlier releases did not record it. There, take any copy that the bugs' edits apply to.
    """
    path = kata.solution_file
    recorded = shipped_texts(kata.root)
    if path in recorded:
        return Source(path, recorded[path])
    current = Source.read(path)
    if current.text is not None and edits_apply_to(kata, current.text):
        return current
    text = _unrecorded_text(kata.root, path)
    if text is not None and edits_apply_to(kata, text):
        return Source(path, text)
    return Source(path, None)


def _unrecorded_text(root: Path, path: Path) -> str | None:
    """A file that the record does not have, from git or else from the installed package."""
    name = path.relative_to(root).as_posix()
    try:
        git = subprocess.run(
            ["git", "show", f"HEAD:./{name}"], cwd=root, capture_output=True, check=True
        )
    except (OSError, subprocess.CalledProcessError):
        return Source.read(PACKAGED / name).text
    return decode(git.stdout)


def _changed_since(run: Run, kata: Kata) -> dict[Path, bytes]:
    """The content at that run of each file that now has another."""
    now = snapshot(kata)
    files = {}
    for name, text in run.files.items():
        path = kata.folder / name
        is_the_same = name in now and are_alike(now[name], text)
        if not is_the_same and _is_inside(path, kata.folder):
            files[path] = run.data(name)
    return files


def _is_inside(path: Path, folder: Path) -> bool:
    """Whether the path is in the folder. It may be a link, since writing replaces the link."""
    return path.name != ".." and path.parent.resolve().is_relative_to(folder.resolve())


def _left_out_of(run: Run, kata: Kata) -> list[Path]:
    """The learner's files that the run did not keep, because they were too big."""
    paths = []
    for path in learners_files(kata):
        name = path.relative_to(kata.folder).as_posix()
        if name in run.files or not path.exists():
            continue
        # Any other small file is just newer than the run.
        if name in kata.editable_names or path.stat().st_size > BIGGEST_FILE_BYTES:
            paths.append(path)
    return paths
