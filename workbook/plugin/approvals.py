"""Fits ApprovalTests, which has no options for this, to tests that run on many sources.

It refuses to verify under one name twice in a process, writes its output beside the test, hands a
mismatch to a reporter that may open a diff tool or approve it, and raises no AssertionError.
"""

import importlib
import sys
import tempfile
from collections.abc import Generator
from pathlib import Path
from typing import Any

import pytest

from workbook.plugin.assertions import first_different_line
from workbook.plugin.collection import Pair
from workbook.plugin.staging import runs_the_learners_file
from workbook.run.source import decode
from workbook.text import libraries


class NotApproved(AssertionError):
    def __init__(self, approved: Path, output: str) -> None:
        self.approved = approved
        expected = decode(approved.read_bytes()) if approved.is_file() else ""
        self.is_new = not expected
        if self.is_new:
            super().__init__(f"{libraries.NOTHING_APPROVED.format(approved.name)}\n{output}")
        else:
            difference = first_different_line(output, expected)
            super().__init__(f"{libraries.NOT_AS_APPROVED.format(approved.name)}\n{difference}")


class Approvals:
    """A pytest plugin, which does nothing unless ApprovalTests has been imported."""

    def __init__(self) -> None:
        self._last_pair: Pair | None = None

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self, item: pytest.Item) -> Generator[None, object, object]:
        pair = item.getparent(Pair)
        if pair is None or "approvaltests" not in sys.modules:
            return (yield)
        approver = importlib.import_module("approvaltests.file_approver").FileApprover
        if pair is not self._last_pair:
            self._last_pair = pair
            approver.previous_approved.clear()
        _look_for_no_diff_tool()

        verify = approver.verify
        is_a_check = runs_the_learners_file(pair.suite)

        def verify_in_a_kata(namer: Any, writer: Any, reporter: Any, comparator: Any) -> Any:
            if is_a_check:
                return verify(namer, writer, _Failing(after=reporter), comparator)
            with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
                return verify(_Elsewhere(namer, Path(scratch)), writer, _Failing(), comparator)

        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(approver, "verify", staticmethod(verify_in_a_kata))
            return (yield)


def _look_for_no_diff_tool() -> None:
    """It would open at every save, and be ended with the run. The learner may still name one."""
    defaults = importlib.import_module("approvaltests.reporters.default_reporter_factory")
    reporter = getattr(defaults.DEFAULT_REPORTER, "instance", None)
    # Where none is named, pytest-approvaltests sets one that only raises an error.
    if reporter is None or type(reporter).__name__ == "NoConfigReporter":
        defaults.set_default_reporter(_Quiet())


class _Quiet:
    def report(self, received_path: str, approved_path: str) -> bool:
        return True


class _Failing:
    """A reporter that fails the test on an assertion."""

    def __init__(self, after: Any = None) -> None:
        self._learners_reporter = after or _Quiet()

    def report(self, received_path: str, approved_path: str) -> bool:
        mismatch = NotApproved(Path(approved_path), decode(Path(received_path).read_bytes()))
        self._learners_reporter.report(received_path, approved_path)
        raise mismatch


class _Elsewhere:
    """A namer that keeps the output of a bug or a mutant out of the learner's folder."""

    def __init__(self, namer: Any, folder: Path) -> None:
        self.get_approved_filename = namer.get_approved_filename
        self._received = folder / Path(namer.get_received_filename()).name

    def get_received_filename(self) -> str:
        return str(self._received)
