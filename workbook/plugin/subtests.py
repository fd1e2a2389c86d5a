"""Makes one outcome of a test and its subtests, each of which pytest reports by itself."""

from dataclasses import replace

import pytest

from workbook.run.results import Outcome
from workbook.run.source import printable
from workbook.text import causes

UNNAMED = "(<subtest>)"


def is_of_a_subtest(report: pytest.TestReport) -> bool:
    return hasattr(report, "context")


class Subtests:
    """Those of the test that is running."""

    def __init__(self) -> None:
        self.first_failed: Outcome | None = None
        self._is_named = False
        self._count = 0

    def take_note_of(self, report: pytest.TestReport) -> None:
        """pytest says which case a subtest was only after it has made the report."""
        self._count += 1
        failed = self.first_failed
        if self._is_named or failed is None or failed.failure is None:
            return
        self._is_named = True
        case = (report.head_line or "").removeprefix(report.location[2]).strip()
        if case == UNNAMED:
            case = f"number {self._count}"
        message = (printable(causes.IN_THE_SUBTEST.format(case)), *failed.failure.message)
        self.first_failed = replace(failed, failure=replace(failed.failure, message=message))
