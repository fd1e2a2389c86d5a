"""Under plain pytest, the one test that says how far a from-scratch kata has come."""

from pathlib import Path
from typing import Any

import pytest

from workbook.catalogue import Catalogue, Kata
from workbook.examiner import Examiner
from workbook.runner import Runner
from workbook.screen.reports import report_lines


class FromScratch(pytest.Item):
    def __init__(self, *, catalogue: Catalogue, kata: Kata, **keywords: Any) -> None:
        super().__init__(**keywords)
        self._catalogue = catalogue
        self._kata = kata

    def runtest(self) -> None:
        with Runner(self._catalogue.root) as runner:
            report = Examiner(self._catalogue, runner).check(self._kata)
        if report.verdict != "green":
            pytest.fail("\n".join(report_lines(report)), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self._kata.learner_file, 0, self.name
