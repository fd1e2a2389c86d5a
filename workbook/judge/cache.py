"""Each kata's last verdict, good for as long as the files that it rests on are the same."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from workbook.course import shipped
from workbook.course.catalogue import Catalogue
from workbook.course.dependencies import read_with_dependencies
from workbook.course.kata import Kata
from workbook.course.own_files import files_in
from workbook.course.suites import supplied_files
from workbook.learner.store import Store
from workbook.run.results import VERDICTS, Verdict

SHARED = ("pytest.ini", "conftest.py", "katas/conftest.py", shipped.RECORD)


class VerdictCache:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._store = Store(catalogue.root)

    def fingerprint(self, kata: Kata) -> str:
        paths = [*files_in(kata.folder), *(it.path for it in supplied_files(self._catalogue, kata))]
        for earlier in self._catalogue.still_applying(kata):
            paths += [earlier.mine, earlier.folder / "conftest.py"]
        return self._digest(kata, paths + (self._graded_with(kata) if kata.is_graded else []))

    def grade_fingerprint(self, kata: Kata) -> str:
        """Without the learner's loop, so that saving the loop need not grade again."""
        own = [path for path in files_in(kata.folder) if path != kata.learner_file]
        return self._digest(kata, own + self._graded_with(kata))

    def recall(self, kata: Kata, fingerprint: str) -> Verdict | None:
        entry = self._store.verdicts.get(kata.name)
        return next((verdict for verdict in VERDICTS if entry == [fingerprint, verdict]), None)

    def remember(self, kata: Kata, fingerprint: str, verdict: Verdict) -> None:
        if self.fingerprint(kata) == fingerprint:  # nothing was saved during the run
            self._store.remember({kata.name: [fingerprint, verdict]})

    def _graded_with(self, kata: Kata) -> list[Path]:
        return [kata.solution.path, *files_in(kata.solution_folder)]

    def _digest(self, kata: Kata, paths: Iterable[Path]) -> str:
        shared = [kata.root / name for name in SHARED]
        contents = read_with_dependencies(kata.root, [*paths, *shared], swapped=kata.file)
        digest = hashlib.sha256()
        for name, content in sorted((str(path), content) for path, content in contents.items()):
            digest.update(b"%a %d %b" % (name.removeprefix(str(kata.root)), len(content), content))
        return digest.hexdigest()
