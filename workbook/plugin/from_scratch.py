"""Under plain pytest, the one test that says how far a from-scratch kata has come."""

from pathlib import Path
from typing import Any

import pytest

from workbook.catalogue import Catalogue
from workbook.examiner import Examiner
from workbook.kata import Kata
from workbook.runner import Runner
from workbook.screen.failures import LABELS, failure_lines
from workbook.screen.reports import advice, headline


class FromScratch(pytest.Item):
    def __init__(self, *, catalogue: Catalogue, kata: Kata, **keywords: Any) -> None:
        super().__init__(**keywords)
        self._catalogue = catalogue
        self._kata = kata

    def runtest(self) -> None:
        with Runner(self._catalogue.root) as runner:
            report = Examiner(self._catalogue, runner).check(self._kata)
        if report.verdict != "green":
            *account, last = advice(report)
            failure = failure_lines(report.shown, with_listing=False) if report.shown else []
            self.user_properties.append(("advice", f"{LABELS[report.verdict]}. {last}"))
            pytest.fail("\n".join([headline(report), *failure, *account]), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self._kata.learner_file, 0, self.name
