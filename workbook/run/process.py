"""Runs suites in a child process, and outlives whatever the learner's code does there."""

import contextlib
import os
import pickle
import queue
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Self

from workbook.run.errors import WorkbookError
from workbook.run.results import DONE, Failure, Outcome, Results, Started, Suite
from workbook.run.source import printable

# The child guards itself, and more tightly. These limits are for code that stops even its guard
# from running, such as list(itertools.count()).
SILENCE_LIMIT_SECONDS = 10
MEMORY_LIMIT_MB = 600
START_LIMIT_SECONDS = 60
CHECK_SECONDS = 0.02


def python_running(module: str) -> list[str]:
    """The command for that module's main(), from this very copy of the package and no other."""
    program = (
        "import sys; sys.path.insert(0, sys.argv.pop(1)); import workbook; del sys.path[0]; "
        f"from {module} import main; main()"
    )
    return [sys.executable, "-P", "-c", program, str(Path(__file__).parents[2])]


class Cancelled(Exception):
    pass


class ProcessRunner:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._spare: Child | None = None
        self.cancelled: Callable[[], bool] = lambda: False
        self.on_progress: Callable[[int, int], None] = lambda done, total: None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._spare:
            self._spare.end()

    def warm_up(self, test_files: Sequence[Path] = ()) -> None:
        """Start the next run's process now. It needs no fork, so it also works on Windows."""
        self._spare = self._spare or Child(self._root, test_files)

    def run(self, suites: Sequence[Suite]) -> Results:
        results: Results = {suite.name: [] for suite in suites}
        waiting = list(suites)
        while waiting:
            stuck = self._run_until_stuck(waiting, results)
            if stuck is None or stuck.vital:
                break
            waiting = [suite for suite in waiting if not results[suite.name]]
        return results

    def _run_until_stuck(self, suites: list[Suite], results: Results) -> Suite | None:
        spare, self._spare = self._spare, None
        if spare and not spare.alive:
            spare.end()
        child = spare if spare and spare.alive else Child(self._root, ())
        try:
            for outcome in child.outcomes(suites, self.cancelled):
                results[outcome.suite].append(outcome)
                self.on_progress(list(results).index(outcome.suite), len(results))
                if outcome.fatal:
                    return next(suite for suite in suites if suite.name == outcome.suite)
        finally:
            child.end()
        return None


class Child:
    """One pytest process, good for one run."""

    def __init__(self, root: Path, test_files: Sequence[Path]) -> None:
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115 - closed in end()
        self._process = subprocess.Popen(
            python_running("workbook.plugin.worker"),
            cwd=root,
            env={name: value for name, value in os.environ.items() if name != "PYTEST_ADDOPTS"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._errors,
        )
        self._messages: queue.SimpleQueue[object] = queue.SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()
        self._send(list(test_files))

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def outcomes(self, suites: list[Suite], cancelled: Callable[[], bool]) -> Iterator[Outcome]:
        self._send(suites)
        started: Started | None = None
        deadline = time.monotonic() + START_LIMIT_SECONDS
        while not cancelled():
            try:
                message = self._messages.get(timeout=CHECK_SECONDS)
            except queue.Empty:
                if time.monotonic() > deadline:
                    message = TimeoutError("This looks like an endless loop: it stopped answering.")
                elif started and self._memory_mb() > MEMORY_LIMIT_MB:
                    message = MemoryError(f"This took more than {MEMORY_LIMIT_MB} MB of memory.")
                else:
                    continue
            if started or message:  # until the first test, the child's guard is not on duty
                deadline = time.monotonic() + SILENCE_LIMIT_SECONDS
            if message == DONE:
                return
            if isinstance(message, Started):
                started = message
            elif isinstance(message, Outcome):
                yield message
            elif isinstance(message, Exception):
                yield self._blame(started, suites, str(message))
                return
        raise Cancelled

    def end(self) -> None:
        self._process.kill()
        self._process.wait()
        self._errors.close()
        with contextlib.suppress(OSError):
            assert self._process.stdin
            self._process.stdin.close()

    def _blame(self, started: Started | None, suites: list[Suite], cause: str) -> Outcome:
        if started is None:
            self._errors.seek(0)
            last_words = self._errors.read().decode(errors="replace").strip().splitlines()[-6:]
            details = "\n".join(map(printable, last_words)) or cause
            raise WorkbookError(f"pytest could not start. It said:\n{details}")
        source = next(suite.source for suite in suites if suite.name == started.suite)
        failure = Failure("amber", (cause,), source.path, fatal=True)
        return Outcome(started.suite, started.file, started.test, failure)

    def _send(self, message: object) -> None:
        assert self._process.stdin
        with contextlib.suppress(OSError):  # a child that has died is reported by _listen
            self._process.stdin.write(pickle.dumps(message))
            self._process.stdin.flush()

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process.stdout as answers, contextlib.suppress(EOFError, pickle.PickleError):
            while True:
                self._messages.put(pickle.load(answers))
        ended = "Python ended in the middle of the test, as os._exit() or a crash makes it do."
        self._messages.put(EOFError(ended))

    def _memory_mb(self) -> float:
        import psutil  # slow to import, and a quick run never gets here

        with contextlib.suppress(psutil.Error):
            process = psutil.Process(self._process.pid)
            # On Windows, a virtual environment's python.exe only launches the real one.
            family = [process, *(process.children() if sys.platform == "win32" else [])]
            return sum(member.memory_info().rss for member in family) / 1_000_000
        return 0
