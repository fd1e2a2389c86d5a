"""Each kata's last verdict, good for as long as the files that it rests on are the same."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from workbook.course.catalogue import Catalogue
from workbook.course.kata import Kata
from workbook.course.suites import learner_suite
from workbook.learner.store import Store
from workbook.run.results import VERDICTS, Verdict


class VerdictCache:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._store = Store(catalogue.root)

    def fingerprint(self, kata: Kata) -> str:
        tests = [file.path for file in learner_suite(self._catalogue, kata).files]
        bugs = [kata.solution.path, kata.solution_folder / "bugs.toml"] if kata.is_graded else []
        katas = (kata, *self._catalogue.still_applying(kata))
        helpers = [path for each in katas for path in each.helpers]
        return self._digest([kata.learner_file, *helpers, *tests, *bugs])

    def grade_fingerprint(self, kata: Kata) -> str:
        """Without the learner's loop, so that saving the loop need not grade again."""
        return kata.name + self._digest([kata.mine, *kata.helpers])

    def recall(self, kata: Kata, fingerprint: str) -> Verdict | None:
        entry = self._store.verdicts.get(kata.name)
        return next((verdict for verdict in VERDICTS if entry == [fingerprint, verdict]), None)

    def remember(self, kata: Kata, fingerprint: str, verdict: Verdict) -> None:
        if self.fingerprint(kata) == fingerprint:  # nothing was saved during the run
            self._store.remember({kata.name: [fingerprint, verdict]})

    def _digest(self, paths: Iterable[Path]) -> str:
        root = self._catalogue.root
        digest = hashlib.sha256()
        for path in sorted({*paths, *root.glob("katas/*.py"), root / "pytest.ini"}, key=str):
            try:
                content = path.read_bytes()
            except OSError:
                content = b"missing"
            digest.update(hashlib.sha256(content).digest())
        return digest.hexdigest()
