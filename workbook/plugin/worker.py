"""The process in which `kata` runs tests: real pytest, taking its suites from a pipe.

It configures pytest first and then waits, so a spare one can be started ahead of the next save.
From the parent come the files to compile ahead, then the suites. Back go a Started and an Outcome
for each test, None as a heartbeat, and DONE.
"""

import contextlib
import gc
import importlib
import os
import pickle
import sys
import threading
from pathlib import Path
from time import sleep
from typing import NoReturn

import pytest

from workbook.plugin.collection import compiled
from workbook.plugin.loading import Refused
from workbook.run.results import DONE, Failure, Outcome, Started, Suite
from workbook.run.source import Source, printable

HEARTBEAT_SECONDS = 0.5


class Pipe:
    def __init__(self) -> None:
        # Learner's code may read or write anything, so the pipes move out of its way.
        self._requests = os.fdopen(os.dup(0), "rb")
        self._answers = os.fdopen(os.dup(1), "wb")
        os.dup2(nowhere := os.open(os.devnull, os.O_RDWR), 0)
        os.dup2(nowhere, 1)
        self._lock = threading.Lock()
        self._suites: list[Suite] = []

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection(self, session: pytest.Session) -> None:
        try:
            _warm_up(pickle.load(self._requests))
            gc.freeze()  # or the collector would go through all of pytest during the run
            self._suites = pickle.load(self._requests)
        except EOFError:  # the parent has gone
            os._exit(0)
        threading.Thread(target=self._beat, daemon=True).start()
        importlib.invalidate_caches()
        folders = dict.fromkeys(suite.folder.name for suite in self._suites)
        session.config.args = [f"katas/{name}" for name in folders]

    def pytest_kata_suites(self, folder: Path) -> list[Suite]:
        return [suite for suite in self._suites if suite.folder == folder]

    def pytest_kata_started(self, started: Started) -> None:
        self._send(started)

    def pytest_kata_outcome(self, outcome: Outcome) -> None:
        self._send(outcome)

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        """A failure outside any test file, which is to say in a learner's conftest.py."""
        if report.failed:
            cause = printable(report.longreprtext.strip().splitlines()[-1])
            for suite in self._suites:
                if f"katas/{suite.folder.name}".startswith(report.nodeid.strip(".")):
                    conftest = suite.folder.parent.parent / report.nodeid / "conftest.py"
                    failure = Failure("amber", (cause,), conftest)
                    self._send(Outcome(suite.name, suite.files[0], "", failure))

    def pytest_sessionfinish(self, exitstatus: int) -> None:
        if exitstatus in (0, 1, pytest.ExitCode.NO_TESTS_COLLECTED):
            self._send(DONE)

    def _beat(self) -> None:
        while True:
            self._send(None)
            sleep(HEARTBEAT_SECONDS)

    def _send(self, message: object) -> None:
        try:
            with self._lock:
                self._answers.write(pickle.dumps(message))
                self._answers.flush()
        except OSError:  # the parent has gone
            os._exit(0)


def _warm_up(test_files: list[Path]) -> None:
    for path in test_files:
        test = Source.read(path)
        with contextlib.suppress(SyntaxError, ValueError):  # the run itself will report it
            compiled(test)
        for slow_import in ("fractions", "unittest.mock"):
            if slow_import in (test.text or ""):
                importlib.import_module(slow_import)


def _refuse_breakpoint() -> NoReturn:
    raise Refused("breakpoint() needs a terminal of its own. Run this kata with pytest to use it.")


def main() -> None:
    sys.breakpointhook = _refuse_breakpoint
    # Nobody reads pytest's own report here, and a native traceback is the quickest to make.
    options = ["-q", "--tb=native", "--no-summary", "--maxfail=0"]
    options += ["-p", "no:cacheprovider", "-p", "no:kata-terminal"]
    sys.exit(pytest.main([*options, "--continue-on-collection-errors", "katas"], [Pipe()]))
