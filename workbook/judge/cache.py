"""Remembers each kata's last verdict, for as long as the files that it rests on stay the same."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from workbook.course.catalogue import Catalogue
from workbook.course.dependencies import read_with_dependencies
from workbook.course.kata import Kata
from workbook.course.numbering import RECORD
from workbook.course.own_files import files_in, is_a_golden_master
from workbook.course.suites import supplied_files
from workbook.learner.store import Store
from workbook.run.packages import installed_packages
from workbook.run.results import VERDICTS, Verdict

FILES_OF_EVERY_KATA = ("pytest.ini", "conftest.py", "katas/conftest.py", RECORD)


class VerdictCache:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._store = Store(catalogue.root)

    def fingerprint(self, kata: Kata) -> str:
        """A hash of every file that the kata's verdict rests on."""
        paths = list(files_in(kata.folder))
        paths += [file.path for file in supplied_files(self._catalogue, kata)]
        for earlier in self._catalogue.still_applying(kata):
            paths += [earlier.mine, earlier.folder / "conftest.py"]
            paths += filter(is_a_golden_master, files_in(earlier.folder))
        if kata.is_graded:
            paths += _solution_files(kata)
        return _hash_of(kata, paths)

    def recall(self, kata: Kata, fingerprint: str) -> Verdict | None:
        entry = self._store.verdicts.get(kata.name)
        for verdict in VERDICTS:
            if entry == [fingerprint, verdict]:
                return verdict
        return None

    def remember(self, kata: Kata, fingerprint: str, verdict: Verdict) -> None:
        """`fingerprint` is from before the run. If a file was saved since, nothing is stored."""
        if self.fingerprint(kata) == fingerprint:
            self._store.remember({kata.name: [fingerprint, verdict]})


def grade_fingerprint(kata: Kata) -> str:
    """A hash of every file that a grade rests on. The learner's code is not one of them."""
    own_files = [path for path in files_in(kata.folder) if path != kata.learner_file]
    if kata.has_a_double_loop:  # the unit tests and their modules are saved most, and not graded
        own_files = [path for path in own_files if not _is_an_own_part(kata, path)]
    return _hash_of(kata, own_files + _solution_files(kata))


def code_fingerprint(catalogue: Catalogue, kata: Kata) -> str:
    """A hash of every file that the supplied tests rest on. test_mine.py is not one of them."""
    own_files = [path for path in files_in(kata.folder) if path != kata.mine]
    supplied = [file.path for file in supplied_files(catalogue, kata)]
    return _hash_of(kata, own_files + supplied)


def _is_an_own_part(kata: Kata, path: Path) -> bool:
    """Such a file counts towards a grade only if a graded one imports it."""
    graded = (kata.mine, kata.folder / "conftest.py", *kata.supplied_paths)
    return path.suffix == ".py" and path not in graded


def _solution_files(kata: Kata) -> list[Path]:
    return [kata.solution.path, *files_in(kata.solution_folder)]


def _hash_of(kata: Kata, paths: Iterable[Path]) -> str:
    """A hash of these files, of all that they import, and of which packages are installed."""
    shared = [kata.root / name for name in FILES_OF_EVERY_KATA]
    contents = read_with_dependencies(kata.root, [*paths, *shared], swapped=kata.file)
    digest = hashlib.sha256(ascii(installed_packages()).encode())
    for path in sorted(contents, key=str):
        name = str(path).removeprefix(str(kata.root))  # so that the workbook can be moved
        content = contents[path]
        digest.update(f"{name!a} {len(content)} ".encode())
        digest.update(content)
    return digest.hexdigest()
