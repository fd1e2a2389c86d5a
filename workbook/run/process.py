"""The runner that uses a process, and outlives whatever the learner's code does there."""

import contextlib
import os
import pickle
import queue
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Self

from workbook.run.errors import WorkbookError
from workbook.run.offspring import end_offspring, new_mark
from workbook.run.results import DONE, Failure, Outcome, Results, Started, Suite
from workbook.run.watchdog import CHECK_SECONDS, Watchdog

START_LIMIT_SECONDS = 60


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
        self._spares: list[Worker] = []
        self.cancelled: Callable[[], bool] = lambda: False
        self.on_progress: Callable[[int, int], None] = lambda done, total: None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        while self._spares:
            self._spares.pop().end()

    def warm_up(self, likely: Suite | None = None, spares: int = 1) -> None:
        """Start the next runs' processes now. It needs no fork, so it also works on Windows."""
        while len(self._spares) < spares:
            self._spares.append(Worker(self._root, likely))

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
        while self._spares and not self._spares[0].usable:
            self._spares.pop(0).end()
        worker = self._spares.pop(0) if self._spares else Worker(self._root, None)
        try:
            for outcome in worker.outcomes(suites, self.cancelled):
                results[outcome.suite].append(outcome)
                self.on_progress(list(results).index(outcome.suite), len(results))
                if outcome.fatal:
                    return next(suite for suite in suites if suite.name == outcome.suite)
        finally:
            worker.end()
        return None


class Worker:
    """One pytest process, good for one run."""

    def __init__(self, root: Path, likely: Suite | None) -> None:
        self._root = root
        self._started_with = self._read_ahead()
        self._mark = new_mark()
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115 - closed in end()
        environment = {name: it for name, it in os.environ.items() if name != "PYTEST_ADDOPTS"}
        self._process = subprocess.Popen(
            python_running("workbook.plugin.worker"),
            cwd=root,
            env=environment | {self._mark: "1"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._errors,
        )
        self._messages: queue.SimpleQueue[object] = queue.SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()
        self._send(likely)

    @property
    def usable(self) -> bool:
        return self._process.poll() is None and self._read_ahead() == self._started_with

    def outcomes(self, suites: list[Suite], cancelled: Callable[[], bool]) -> Iterator[Outcome]:
        self._send(suites)
        watchdog = Watchdog(self._process.pid, may_wait=any(suite.may_wait for suite in suites))
        started: Started | None = None
        starting_seconds = 0.0  # in ticks, of which none pass while this process is suspended
        while not cancelled():
            try:
                message = self._messages.get(timeout=CHECK_SECONDS)
            except queue.Empty:
                starting_seconds += 0 if started else CHECK_SECONDS
                message = watchdog.complaint() if started else None
                if starting_seconds > START_LIMIT_SECONDS:
                    message = f"Nothing, for {START_LIMIT_SECONDS} s."
            else:
                watchdog.heard()
            if message == DONE:
                return
            if isinstance(message, Started):
                started = message
            elif isinstance(message, Outcome):
                yield message
            elif isinstance(message, str):
                yield self._blame(started, suites, message)
                return
        raise Cancelled

    def end(self) -> None:
        def clear_up() -> None:
            self._process.wait()
            end_offspring(self._mark)
            self._errors.close()
            with contextlib.suppress(OSError):
                assert self._process.stdin
                self._process.stdin.close()

        self._process.kill()
        threading.Thread(target=clear_up, daemon=False).start()  # the verdict need not wait

    def _read_ahead(self) -> list[bytes | None]:
        """What pytest reads as it starts. A spare that began with other contents is of no use."""
        paths = [
            self._root / "pytest.ini",
            *self._root.glob("*.py"),
            *self._root.glob("katas/*.py"),
        ]
        contents: list[bytes | None] = [None] * len(paths)
        for index, path in enumerate(sorted(paths)):
            with contextlib.suppress(OSError):
                contents[index] = path.read_bytes()
        return contents

    def _blame(self, started: Started | None, suites: list[Suite], cause: str) -> Outcome:
        if started is None:
            self._errors.seek(0)
            last_words = self._errors.read().decode(errors="replace").strip().splitlines()[-6:]
            details = "\n".join(last_words) or cause
            raise WorkbookError(f"pytest could not start. It said:\n{details}")
        source = next(suite.source for suite in suites if suite.name == started.suite)
        failure = Failure("amber", (cause,), source.path, fatal=True)
        return Outcome(started.suite, started.file, started.test, failure)

    def _send(self, message: object) -> None:
        assert self._process.stdin
        with contextlib.suppress(OSError):  # a worker that has died is reported by _listen
            self._process.stdin.write(pickle.dumps(message))
            self._process.stdin.flush()

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process.stdout as answers, contextlib.suppress(EOFError, pickle.PickleError):
            while True:
                self._messages.put(pickle.load(answers))
        self._messages.put(
            "Python ended in the middle of the test, as os._exit() or a crash makes it do."
        )
